package sqlgrad.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import sqlgrad.sql.Rows;

/** What every command has. Results go to stdout, and all else to stderr. */
abstract class BaseCommand implements Runnable {
  @Spec CommandSpec spec;

  Main main() {
    return (Main) spec.root().userObject();
  }

  GlobalOptions options() {
    return main().options;
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  void print(Rows rows) {
    options().format.print(out(), rows.columns(), rows.iterator());
  }

  /** Prints one of several results under a heading. */
  void print(String heading, Rows rows) {
    err().println();
    err().println(heading);
    print(rows);
  }
}
