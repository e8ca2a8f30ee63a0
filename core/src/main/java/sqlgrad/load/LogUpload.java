package sqlgrad.load;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** PostgreSQL logs as a row for each statement. Logs hold secrets, so its literals are folded. */
final class LogUpload implements Upload {
  /** Counts are written out when they hold this much text. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private record Run(String source, String user, String database, String statement) {}

  /** How often something ran, and its earliest and latest times. */
  private record Repeats(long calls, String first, String last) {
    Repeats and(Repeats other) {
      return new Repeats(
          calls + other.calls,
          first.compareTo(other.first) <= 0 ? first : other.first,
          last.compareTo(other.last) >= 0 ? last : other.last);
    }
  }

  private final List<Path> files;
  private final Charset encoding;
  private final boolean counted;
  private final Map<Run, Repeats> counts = new LinkedHashMap<>();
  private long characters;
  private long statements;
  private long entries;
  private long notUnderstood;

  /** If {@code counted}, rows have {@code calls}, and only the first and last of repeats stay. */
  LogUpload(List<Path> files, Charset encoding, boolean counted) {
    this.files = files;
    this.encoding = encoding;
    this.counted = counted;
  }

  @Override
  public Name read(JdbcEngine duckdb) {
    Name raw =
        TextRows.write(
            duckdb,
            rows -> {
              files.forEach(file -> read(file, rows));
              writeCounts(rows);
            });
    if (statements == 0) {
      throw new SqlgradException(files.get(0) + whyEmpty());
    }
    return duckdb.scratch(
        duckdb
            .template("load/fold_log.sql")
            .with("raw", raw)
            .with("calls", Sql.of(counted ? ", cells[6]::BIGINT AS calls" : ""))
            .sql());
  }

  @Override
  public List<String> notices() {
    return List.of(
        String.format(
            Locale.ROOT,
            "Read %,d statements from %,d log entries; %,d entries were not understood.",
            statements,
            entries,
            notUnderstood));
  }

  private String whyEmpty() {
    return notUnderstood == 0
        ? " logs no statements. The server writes them if log_statement or log_min_duration_statement is set."
        : String.format(
            Locale.ROOT,
            " has no statement that could be read: %,d of its %,d entries were not understood. If it is a"
                + " PostgreSQL log, set lc_messages to English, or name its --encoding.",
            notUnderstood,
            entries);
  }

  private void read(Path file, TextRows rows) {
    String source = String.valueOf(file.getFileName());
    var found =
        new LogStatements(
            (entry, statement) ->
                add(
                    new Run(source, entry.user(), entry.database(), Redaction.of(statement)),
                    entry.time(),
                    rows));
    // A log whose first lines cannot be read has no form, and any reader says that it is damaged.
    LogFormat.of(file, encoding).orElse(LogFormat.TEXT).read(file, encoding, found);
    entries += found.entries();
    notUnderstood += found.entriesNotUnderstood();
  }

  private void add(Run run, String time, TextRows rows) {
    if (run.statement.isBlank()) {
      return;
    }
    statements++;
    if (!counted) {
      write(run, time, 1, rows);
    } else if (counts.merge(run, new Repeats(1, time, time), Repeats::and).calls == 1) {
      characters += run.statement.length();
      if (characters > MOST_CHARACTERS) {
        writeCounts(rows);
      }
    }
  }

  private void writeCounts(TextRows rows) {
    counts.forEach(
        (run, repeats) -> {
          write(run, repeats.first, 1, rows);
          if (repeats.calls > 1) {
            write(run, repeats.last, repeats.calls - 1, rows);
          }
        });
    counts.clear();
    characters = 0;
  }

  private static void write(Run run, String time, long calls, TextRows rows) {
    rows.add(run.statement, run.source, time, run.user, run.database, Long.toString(calls));
  }
}
