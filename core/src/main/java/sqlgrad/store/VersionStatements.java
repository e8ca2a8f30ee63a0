package sqlgrad.store;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import sqlgrad.engine.Syntax;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The statements that copy or delete all of a version's rows. */
public final class VersionStatements {
  /** The columns that a copy does not take from its parent. */
  private static final Set<String> OWN =
      Set.of(
          "version",
          "model",
          "created_at",
          "parent",
          "held_out",
          "compared_rows",
          "baseline_loss",
          "compared_loss");

  private VersionStatements() {}

  /** Adds them, and what publishing needs, to a template that has a model and a version. */
  public static Template fill(Template template, Syntax syntax) {
    return template.orElse(
        (name, files) ->
            switch (name) {
              case "inherit" -> inherit(files, syntax.tensorColumns());
              case "sweep" -> delete(files, files.value("store/unfinished.sql"));
              case "discard" ->
                  Sql.of(
                      "{}\n{}",
                      delete(files, files.value("version")),
                      files.value("store/drop_unused_name.sql"));
              case "signed_versions" -> files.value("version");
              case "most_class_columns" -> Sql.of("{}", Limit.CLASS_COLUMNS);
              default -> null;
            });
  }

  /** Gives a version its parent's rows, but for the options. */
  private static Sql inherit(Template files, Sql tensorColumns) {
    List<Sql> copies =
        EnumSet.range(StoredTable.VERSION_LAYER, StoredTable.VERSION_EPOCH).stream()
            .filter(table -> !table.holdsTensors())
            .map(
                table ->
                    files
                        .with("table", table.in(files.value("schema")))
                        .with("columns", list(table.fields().stream().skip(1), "%s"))
                        .value("store/copy_rows.sql"))
            .toList();
    List<Field> inherited =
        StoredTable.VERSION.fields().stream().filter(field -> !OWN.contains(field.name())).toList();
    return files
        .with("copies", Sql.join("\n", copies))
        .with("assignments", list(inherited.stream(), "%1$s = parent_%1$s"))
        .with("renamed", list(inherited.stream(), "%1$s AS parent_%1$s"))
        .with("columns", tensorColumns)
        .value("store/inherit_rows.sql");
  }

  private static Sql list(Stream<Field> fields, String form) {
    return Sql.join(", ", fields.map(field -> Sql.of(form.formatted(field.name()))).toList());
  }

  private static Sql delete(Template files, Sql versions) {
    return Sql.join(
        "\n",
        StoredTable.ofVersions().stream()
            .map(table -> table.in(files.value("schema")))
            .map(table -> Sql.of("DELETE FROM {} WHERE version IN (\n  {}\n);", table, versions))
            .toList());
  }
}
