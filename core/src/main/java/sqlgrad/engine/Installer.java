package sqlgrad.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import sqlgrad.graph.Dimension;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Puts sqlgrad's tables, views and functions into a schema, and keeps them current. */
public final class Installer {
  private static final int FORMAT = 1;

  private final Engine engine;
  private final Sql definitions;

  public Installer(Engine engine) {
    this.engine = engine;
    this.definitions =
        Sql.join(
            "\n\n",
            List.of(
                Sql.of("CREATE SCHEMA IF NOT EXISTS {};", engine.schema()),
                engine.template(Installer.class, "tables.sql").sql(),
                engine
                    .template(Installer.class, "views.sql")
                    .with("parameters", parameters())
                    .sql(),
                engine.routines()));
  }

  /** Everything, as statements that can be run again without harm. */
  public Sql script() {
    return Sql.of(
        """
        {}

        DELETE FROM {}.nn_format;
        INSERT INTO {}.nn_format VALUES ({}, {});
        """,
        definitions,
        engine.schema(),
        engine.schema(),
        FORMAT,
        digest());
  }

  /** Runs the script, unless the schema already holds exactly this. */
  public void install() {
    List<String> objects = engine.objects();
    if (!objects.contains("nn_format")) {
      objects.forEach(this::requireFree);
    } else if (isCurrent()) {
      return;
    }
    engine.database().transaction(() -> engine.database().execute(script()));
  }

  private boolean isCurrent() {
    Row stored = engine.database().row(Sql.of("SELECT * FROM {}.nn_format", engine.schema()));
    if (stored.integer("format") > FORMAT) {
      throw new SqlgradException(
          "the models in schema %s were stored by a newer sqlgrad (format %d). Upgrade sqlgrad."
              .formatted(engine.schema(), stored.integer("format")));
    }
    return stored.text("routines").equals(digest());
  }

  private void requireFree(String object) {
    String script = definitions.toString();
    String ours = engine.schema().quoted() + "." + object;
    if (script.contains(ours + " ") || script.contains(ours + "(")) {
      throw new SqlgradException(
          "%s.%s exists and is not sqlgrad's. Give sqlgrad a schema of its own with --schema."
              .formatted(engine.schema(), object));
    }
  }

  private String digest() {
    return UUID.nameUUIDFromBytes(definitions.toString().getBytes(UTF_8)).toString();
  }

  /** For each kind of layer, its parameters' shapes in terms of the layer's row. */
  private Sql parameters() {
    List<Sql> queries = new ArrayList<>();
    for (CompiledLayer layer : CompiledLayer.all()) {
      for (Parameter parameter : layer.parameters()) {
        Sql width = size(parameter.shape().columns());
        Sql deviation =
            switch (parameter.start()) {
              case HE_NORMAL -> Sql.of("sqrt(CAST(2 AS DOUBLE PRECISION) / ({}))", width);
              case ZEROS -> Sql.of("0");
            };
        queries.add(
            Sql.of(
                """
                SELECT version, layer, {} AS parameter, {} AS height, {} AS width, {} AS deviation
                FROM {}.nn_version_layer WHERE kind = {}
                """,
                parameter.name(),
                size(parameter.shape().rows()),
                width,
                deviation,
                engine.schema(),
                layer.kind()));
      }
    }
    return Sql.join("\nUNION ALL\n", queries);
  }

  private static Sql size(Dimension dimension) {
    return dimension.isOne()
        ? Sql.of("1")
        : Sql.join(" * ", dimension.symbols().stream().map(Sql::identifier).toList());
  }
}
