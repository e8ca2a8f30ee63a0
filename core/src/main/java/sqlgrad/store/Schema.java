package sqlgrad.store;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import sqlgrad.encode.Encoder;
import sqlgrad.model.option.Limit;
import sqlgrad.model.option.Option;
import sqlgrad.nn.Layer;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The stored tables and their views, as statements. */
public final class Schema {
  /** In the order in which they depend on each other. */
  public static final List<String> VIEWS =
      List.of(
          "nn_option",
          "nn_limit",
          "nn_column_kind",
          "nn_sized_layer",
          "nn_version_recipe",
          "nn_version_parameter",
          "nn_layer",
          "nn_model_version",
          "nn_model",
          "nn_neuron",
          "nn_weight",
          "nn_vocab",
          "nn_feature",
          "nn_run");

  private Schema() {}

  /** For an engine that has arrays. */
  public static Sql tables(Sql schema) {
    List<Sql> statements = new ArrayList<>();
    Stream.of(StoredTable.values()).forEach(table -> statements.add(table.create(schema)));
    statements.add(
        Sql.of("CREATE SEQUENCE IF NOT EXISTS {};", Sql.qualified(schema, "nn_version_id")));
    return Sql.join("\n\n", statements);
  }

  /** {@code statement} has a placeholder for a view's name, and one for its query. */
  public static Sql views(Template files, String statement) {
    return Sql.join(
        "\n\n",
        VIEWS,
        name -> Sql.of(statement, Sql.qualified(files.value("schema"), name), view(files, name)));
  }

  public static Sql view(Template files, String name) {
    List<Sql> sizes =
        Layer.dimensions().stream()
            .map(
                size ->
                    Sql.of(
                        "max(CASE dimension WHEN {} THEN size END) AS {}",
                        size,
                        Sql.identifier(size)))
            .toList();
    return files
        .reading("store/views/" + name + ".sql")
        .orElse(
            (placeholder, unused) ->
                switch (placeholder) {
                  case "options" -> Option.asRows();
                  case "limits" -> Limit.asRows();
                  case "encoders" -> Encoder.asRows();
                  case "parameters" -> Parameters.asRows();
                  case "sizes" -> Sql.join(",\n", sizes);
                  default -> null;
                })
        .sql();
  }
}
