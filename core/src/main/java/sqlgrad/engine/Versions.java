package sqlgrad.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The statements that copy, calibrate and delete whole versions. Java sends them with literals, and
 * an engine's own routines hold them with variables.
 *
 * @param schema what goes before a table's name; may be empty
 */
public record Versions(Sql schema) {
  /** Copies a published version into a new one, whose checkpoint is its weights. */
  public Sql fork(Sql parent, Sql child) {
    List<Sql> statements = new ArrayList<>();
    for (StoredTable table : StoredTable.ofVersion()) {
      List<Sql> columns =
          table.fields().stream()
              .skip(1)
              .map(field -> Sql.of("t.{}", Sql.identifier(field.name())))
              .toList();
      statements.add(
          Sql.of(
              "INSERT INTO {} SELECT {}, {} FROM {} AS t WHERE t.version = {};",
              table.name().equals("nn_version_tensor") ? table("nn_checkpoint") : table.in(schema),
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
    List<Sql> tables = new ArrayList<>(List.of(table("nn_checkpoint"), table("nn_held_out")));
    StoredTable.ofVersion().forEach(table -> tables.add(table.in(schema)));
    Collections.reverse(
        tables.subList(2, tables.size())); // nn_version names them, so it goes last.
    List<Sql> statements = new ArrayList<>();
    tables.forEach(
        table ->
            statements.add(
                Sql.of("DELETE FROM {} WHERE version IN (\n  {});", table, unfinished(model))));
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
