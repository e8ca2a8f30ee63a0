package sqlgrad.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The statements that copy, calibrate and delete whole versions. Java sends them with literals, and
 * an engine's own routines hold them with variables.
 *
 * @param schema what goes before a table's name; may be empty
 * @param tables those that make up a version
 */
public record Versions(Sql schema, List<StoredTable> tables) {
  public Versions(Sql schema) {
    this(schema, StoredTable.ofVersion());
  }

  /** Copies a published version into a new one, whose checkpoint is its weights. */
  public Sql fork(Sql parent, Sql child) {
    List<Sql> statements = new ArrayList<>();
    for (StoredTable table : tables) {
      List<Sql> columns =
          table.fields().stream()
              .skip(1)
              .map(field -> Sql.of("t.{}", Name.of(field.name())))
              .toList();
      statements.add(
          Sql.of(
              "INSERT INTO {} SELECT {}, {} FROM {} AS t WHERE t.version = {};",
              table.holdsTensors() ? table("nn_checkpoint") : table.in(schema),
              child,
              Sql.join(", ", columns),
              table.in(schema),
              parent));
    }
    statements.add(
        Sql.of(
            "UPDATE {} SET created_at = current_timestamp, kept_epoch = NULL, step_limit = NULL, only_if_better = NULL WHERE version = {};",
            table("nn_version"),
            child));
    return Sql.join("\n", statements);
  }

  /** A query for the {@code version}s of a model that its name does not point to. */
  public Sql unfinished(Sql model) {
    return shared("unfinished.sql").with("model", model).sql();
  }

  /** Deletes those, and a name that points to nothing. */
  public Sql sweep(Sql model) {
    // nn_version says which they are, so it goes last.
    List<String> names = new ArrayList<>(List.of("nn_checkpoint", "nn_held_out"));
    tables.forEach(table -> names.add(0, table.name()));
    names.sort(Comparator.comparing("nn_version"::equals));
    List<Sql> statements = new ArrayList<>();
    names.forEach(
        name ->
            statements.add(
                Sql.of(
                    "DELETE FROM {} WHERE version IN (\n  {});", table(name), unfinished(model))));
    statements.add(
        Sql.of("DELETE FROM {} WHERE model = {} AND version IS NULL;", table("nn_name"), model));
    return Sql.join("\n", statements);
  }

  /** From {@link Engine#scoreTokens} to each text's {@code nn_key, score, token, expected}. */
  public Sql oddness(Sql version, Sql scored) {
    return shared("oddness.sql").with("version", version).with("scored", scored).sql();
  }

  /** Sets the audit's threshold for a version that has just been published. */
  public Sql calibrate(Sql version, UnaryOperator<Sql> scoreTokens) {
    Sql texts =
        Sql.of(
            "SELECT shape AS nn_key, tokens AS nn_tokens FROM {} WHERE version = {}",
            table("nn_held_out"),
            version);
    return shared("calibrate.sql")
        .with("version", version)
        .with("oddness", oddness(version, scoreTokens.apply(texts)))
        .sql();
  }

  private Sql table(String name) {
    return new StoredTable(name, List.of()).in(schema);
  }

  private Template shared(String file) {
    return Template.of(Versions.class, file).with("schema", schema);
  }
}
