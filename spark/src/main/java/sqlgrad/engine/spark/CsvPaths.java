package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.classic.Dataset;
import sqlgrad.load.CsvLayout;
import sqlgrad.load.CsvTypes;
import sqlgrad.load.Expectations;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Cancelled;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * CSV files as the workers read them. Spark's own guess at types would drop the zeros of a code,
 * and take a number with one NA among it for text; so one pass finds the type that all of a
 * column's values fit.
 */
record CsvPaths(Spark engine, String title, FileOptions options, Expectations expectations) {

  /**
   * Spark cuts a longer file into parts, which it cannot do if a record may span lines. One that
   * does then has too few cells, unless there is only one column.
   */
  private static final long SPLIT_BYTES = 128L << 20;

  private static final int HEAD_BYTES = 4 << 20;

  Name read(String path, FileStatus first) {
    Session session = engine.database();
    Scratches scratches = session.scratches();
    CsvLayout layout =
        session.run(spark -> layout(first.getPath(), spark.sessionState().newHadoopConf()));
    Limit.COLUMNS.check(layout.names().size(), title);
    if (layout.skipped() > 1) {
      throw new SqlgradException(
          first.getPath()
              + " has lines above its data besides one header, which Spark's workers cannot skip. Remove them, or use load.");
    }
    Dataset<org.apache.spark.sql.Row> cells =
        session.run(
            spark ->
                spark
                    .read()
                    .options(
                        Map.of(
                            "mode",
                            "FAILFAST",
                            "escape",
                            "\"",
                            "enforceSchema",
                            "false",
                            "ignoreLeadingWhiteSpace",
                            "true",
                            "ignoreTrailingWhiteSpace",
                            "true"))
                    .option("header", layout.skipped() == 1)
                    .option(
                        "multiLine", first.getLen() <= SPLIT_BYTES || layout.names().size() == 1)
                    .option("sep", String.valueOf(layout.delimiter()))
                    .option("encoding", options.encoding().name())
                    .csv(path));
    List<Name> names = Stream.of(cells.columns()).map(Name::of).toList();
    Name table =
        scratches.viewOfQuery(
            Sql.of(
                "SELECT * FROM {} WHERE concat_ws('', {}) <> ''",
                scratches.view(cells),
                Sql.join(", ", names)));
    List<Row> profile = profile(table, names);
    List<String> marks =
        CsvTypes.marks(
            profile.stream().filter(column -> column.text("kind").matches("BIGINT|DOUBLE")));
    List<Sql> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Name name = i < layout.names().size() ? Name.of(layout.names().get(i)) : names.get(i);
      columns.add(
          Sql.of(
              "{} AS {}",
              typed(names.get(i), profile.get(i), marks, expectations.of(name.last())),
              name));
    }
    return scratches.viewOfQuery(Sql.of("SELECT {} FROM {}", Sql.join(",\n", columns), table));
  }

  private CsvLayout layout(Path file, Configuration settings) {
    var folder = Warehouse.at(file.getParent().toString(), settings);
    return folder.download(
        file,
        HEAD_BYTES,
        head -> {
          try {
            return CsvLayout.of(head, options);
          } catch (SqlgradException e) {
            throw new SqlgradException(
                String.valueOf(e.getMessage()).replace(head.toString(), file.toString()), e);
          }
        });
  }

  private List<Row> profile(Name table, List<Name> names) {
    List<Sql> cells = names.stream().map(name -> Sql.of("string({})", name)).toList();
    Sql query =
        engine
            .template("engine/spark/csv_profile.sql")
            .code("missing", "${load/csv_missing.sql}", "text", "value")
            .with("cells", Sql.join(", ", cells))
            .with("table", table)
            .sql();
    List<Row> profile;
    try {
      profile = engine.database().rows(query).list();
    } catch (Cancelled e) {
      throw e;
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "Spark's workers cannot read "
              + title
              + ", whose files need one header and as many cells in each record; load reads more. "
              + e.getMessage(),
          e);
    }
    if (profile.isEmpty()) {
      throw new SqlgradException(title + " is empty.");
    }
    return profile;
  }

  private Sql typed(Name column, Row seen, List<String> marks, Expectations.Expected expected) {
    String kind = seen.text("kind");
    if (expected.use() == Expectations.Use.TEXT) {
      return typed(column, "STRING", seen, List.of(""));
    }
    // A trained model reads text by the spelling that it has stored.
    boolean asWritten =
        switch (expected.use()) {
          case NUMBER -> kind.equals("LOCAL") || "comma".equals(expected.spelling());
          case MOMENT -> kind.equals("LOCAL") && expected.spelling() != null;
          case CARRY -> kind.equals("LOCAL");
          default -> false;
        };
    return typed(column, asWritten ? "STRING" : kind, seen, marks);
  }

  private Sql typed(Name column, String kind, Row seen, List<String> marks) {
    return switch (kind) {
      case "STRING" ->
          Sql.of(
              "CASE WHEN string({}) NOT IN ({}) THEN replace(string({}), chr(13) || chr(10), chr(10)) END",
              column,
              Sql.join(", ", marks),
              column);
      case "DOUBLE" -> Sql.of("nanvl(try_cast({} AS DOUBLE), NULL)", column);
      case "VECTOR" -> Sql.of("from_json({}, 'ARRAY<DOUBLE>')", column);
      case "LOCAL" ->
          throw new SqlgradException(
              "column \"%s\" of %s holds values such as %s, and Spark's workers read only plain numbers and ISO dates. Use load, which reads more."
                  .formatted(column.last(), title, seen.text("example")));
      default -> Sql.of("try_cast({} AS " + kind + ")", column);
    };
  }
}
