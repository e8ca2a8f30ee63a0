package sqlgrad.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Help.Ansi;
import sqlgrad.cli.format.Cells;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Listener;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** A line for each epoch and, on a terminal, a bar that is redrawn at each checkpoint. */
final class Progress implements Listener, AutoCloseable {
  private static final int BAR = 16;
  private static final int SHOWN_COLUMNS = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private boolean brief;

  Progress(PrintWriter err) {
    this(err, Ansi.AUTO.enabled());
  }

  Progress(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /** From now on it prints only the first, the middle and the last epoch. */
  Progress briefly() {
    brief = true;
    return this;
  }

  @Override
  public void notice(String message) {
    println(Cells.printable(message));
  }

  @Override
  public void planned(Rows columns) {
    Format.TABLE.print(err, columns.columns(), columns.first(SHOWN_COLUMNS).iterator());
    if (columns.list().size() > SHOWN_COLUMNS) {
      println(
          "... and "
              + (columns.list().size() - SHOWN_COLUMNS)
              + " more columns, which nn_feature lists.");
    }
  }

  @Override
  public void stepped(
      long steps, long totalSteps, double loss, double rowsPerSecond, double secondsLeft) {
    if (terminal) {
      int filled = (int) (BAR * steps / totalSteps);
      long left = Math.round(secondsLeft);
      err.printf(
          "%s[%s%s] step %d/%d  loss %.4f  %,.0f rows/s  %d:%02d left",
          CLEAR_LINE,
          "#".repeat(filled),
          " ".repeat(BAR - filled),
          steps,
          totalSteps,
          loss,
          rowsPerSecond,
          left / 60,
          left % 60);
      err.flush();
    }
  }

  @Override
  public void epochEnded(Row run, int epochs) {
    int epoch = run.integer("epoch");
    if (!brief || epoch == 1 || epoch == epochs / 2 || epoch == epochs) {
      println(run.text("message"));
    }
  }

  @Override
  public void close() {
    err.print(terminal ? CLEAR_LINE : "");
    err.flush();
  }

  private void println(String line) {
    close();
    err.println(line);
  }
}
