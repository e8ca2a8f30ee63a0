package sqlgrad.train;

import java.util.List;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * One of the things that a {@link Phase} does.
 *
 * @param name the placeholder by which later steps read its result
 * @param code a file's path, or else SQL with placeholders
 * @param given more placeholders, as names and code by turns
 */
public record Step(Kind kind, String name, String code, List<String> given, List<Step> steps) {
  /** What is done with the SQL. */
  public enum Kind {
    /** If this condition holds, take the steps within. */
    WHEN,
    /** Keep the rows of this query on users' rows, until the transaction ends. */
    SCRATCH,
    /** The same for a few rows, which statements on the stored tables may then read. */
    SUMMARY,
    /** Such rows that only one statement reads, so that they need not be kept. */
    RESULT,
    /** Give this text a name. */
    DEFINE,
    /** Change the stored tables. */
    UPDATE,
    /** Delete the version, and end the run. */
    DISCARD,
    /** Fail with any {@code message} that this query gives. */
    ERROR,
    /** The same, for options that could not be right for any data. */
    USAGE,
    /** Tell the user each {@code message}. */
    NOTICE,
    /** Show the user these rows. */
    SHOW
  }

  /** A step whose result is named after its file. */
  static Step of(Kind kind, String path, String... given) {
    return new Step(kind, path.replaceAll(".*/|\\.sql", ""), path, List.of(given), List.of());
  }

  static Step when(String condition, Step... steps) {
    return new Step(Kind.WHEN, "", condition, List.of(), List.of(steps));
  }

  static Step all(Step... steps) {
    return when("", steps);
  }

  static Step scratch(String path, String... given) {
    return of(Kind.SCRATCH, path, given);
  }

  static Step summary(String path, String... given) {
    return of(Kind.SUMMARY, path, given);
  }

  static Step result(String path, String... given) {
    return of(Kind.RESULT, path, given);
  }

  static Step define(String name, String code, String... given) {
    return of(Kind.DEFINE, code, given).as(name);
  }

  /** Names a file's query, in brackets. */
  static Step subquery(String path, String... given) {
    return define(of(Kind.DEFINE, path).name(), "(\n  ${" + path + "}\n)", given);
  }

  static Step update(String path, String... given) {
    return of(Kind.UPDATE, path, given);
  }

  /** Gives options that have no value those in a query's rows of {@code name, value}. */
  static Step defaults(String path) {
    return update("train/set_defaults.sql", "rows", "${" + path + "}");
  }

  static Step discard() {
    return of(Kind.DISCARD, "${discard}");
  }

  static Step error(String path) {
    return of(Kind.ERROR, path);
  }

  static Step usage(String path) {
    return of(Kind.USAGE, path);
  }

  /** Fails if any of a query's rows of {@code limited, amount, asker} is over its limit. */
  static Step limits(String path) {
    return of(Kind.ERROR, "train/over_limit.sql", "rows", "${" + path + "}");
  }

  static Step notice(String path, String... given) {
    return of(Kind.NOTICE, path, given);
  }

  /** Tells the user each {@code message} of an earlier step's result. */
  static Step report(String result) {
    return notice("SELECT message FROM ${" + result + "} AS report");
  }

  Step as(String other) {
    return new Step(kind, other, code, given, steps);
  }

  /** Its file, with its own placeholders filled. */
  public Template file(Template files) {
    Template own = files.code(given.toArray(String[]::new));
    return code.endsWith(".sql") ? own.reading(code) : own.holding(code);
  }

  public Sql sql(Template files) {
    return file(files).sql();
  }
}
