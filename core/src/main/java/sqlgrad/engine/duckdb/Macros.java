package sqlgrad.engine.duckdb;

import static java.util.function.Function.identity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.encode.CellRules;
import sqlgrad.encode.Encoder;
import sqlgrad.encode.TokenRules;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.load.Spellings;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Continuation;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The macros that run any model by name: one arm for each kind of layer and each objective. */
final class Macros {
  private Macros() {}

  /** What lets the functions run a network, if they need anything. */
  static Sql widening(Sql schema, Network network) {
    if (!network.takesSequences() && !network.hasUncommonLayers()) {
      return Sql.EMPTY;
    }
    return Template.of(
            Macros.class, network.takesSequences() ? "aliases.sql" : "uncommon_aliases.sql")
        .with("schema", schema)
        .code("macro", "OR REPLACE MACRO", "family", "full")
        .sql();
  }

  /** The few that reading files takes. */
  static Sql forReading(Name schema) {
    Template primitives = Template.of(Macros.class, "primitives.sql").with("schema", schema);
    return Sql.join(
        "\n\n",
        List.of(
            primitives.sql(),
            TokenRules.fill(primitives.reading("engine/duckdb/tokenizer.sql"), Spellings.DUCKDB)));
  }

  static Sql all(Name schema) {
    Function<String, Template> file =
        name -> Template.of(Macros.class, name).with("schema", schema);
    List<CompiledLayer> layers = CompiledLayer.all();
    List<CompiledLayer> flat = CompiledLayer.flat();
    List<CompiledLayer> uncommon = flat.stream().filter(layer -> !layer.isCommon()).toList();
    List<CompiledLayer> attending =
        layers.stream().filter(layer -> layer.shown().results().containsKey("attention")).toList();
    List<Objective> objectives = List.of(Objective.values());
    return Sql.join(
        "\n\n",
        List.of(
            forReading(schema),
            file.apply("published.sql").sql(),
            file.apply("uncommon.sql")
                .with("forward", Sql.arms(uncommon, CompiledLayer::kind, Macros::forward))
                .with("backward", Sql.arms(uncommon, CompiledLayer::kind, Macros::backward))
                .with("input_grad", Sql.arms(uncommon, CompiledLayer::kind, Macros::inputGrad))
                .sql(),
            family(file.apply("family.sql"), "flat", flat),
            family(file.apply("family.sql"), "full", layers),
            file.apply("aliases.sql").code("macro", "MACRO IF NOT EXISTS", "family", "flat").sql(),
            file.apply("layers.sql")
                .with(
                    "input_grad",
                    Sql.arms(
                        common(CompiledLayer.numeric()), CompiledLayer::kind, Macros::inputGrad))
                .with(
                    "attention",
                    Sql.arms(
                        attending,
                        CompiledLayer::kind,
                        layer -> inLayer(layer.shown()).expression()))
                .with("prediction", Sql.arms(objectives, identity(), Macros::prediction))
                .with("loss", Sql.arms(objectives, identity(), Macros::loss))
                .with("explanation", Sql.arms(objectives, identity(), Macros::explanation))
                .sql(),
            file.apply("language.sql")
                .with(
                    "score_tokens",
                    file.apply("score_tokens.sql")
                        .with(
                            "texts",
                            Sql.of(
                                "SELECT 0 AS nn_key, {}.nn_tokens(nn_text, tokenizer) AS nn_tokens FROM nn_given, nn_net",
                                schema))
                        .sql())
                .sql(),
            file.apply("attention.sql").sql(),
            file.apply("predict.sql").sql(),
            file.apply("neighbors.sql").sql(),
            file.apply("generate.sql").sql(),
            CellRules.fill(file.apply("cells.sql"), Spellings.DUCKDB),
            Encoder.fill(file.apply("features.sql"), "nn_cells.as_text[f.place]", "%s[%s]").sql(),
            scoring(file.apply("scoring.sql")),
            scoring(file.apply("rows.sql").with("explained", explainRow(file.apply("")))),
            file.apply("trace.sql").sql()));
  }

  private static Sql explainRow(Template files) {
    Template row =
        files
            .code(
                "contributions",
                "(${score/word_contributions.sql})\nUNION ALL\n(${anomaly/contributions.sql})")
            .code("tried", "${engine/duckdb/tried.sql}", "numbers", "nn_numbers")
            .code("texts", "nn_strings", "chosen", "SELECT nn_row, nn_strings FROM nn_explained")
            .code(
                "network",
                "(SELECT unnest(nn_net) FROM nn_explained)",
                "shares",
                "SELECT * FROM all_shares")
            .code(
                "value",
                "(SELECT nn_strings FROM nn_explained)[list_position((SELECT nn_columns FROM nn_explained), column_name)]")
            .orElse(
                (field, unused) ->
                    Sql.of("(SELECT nn_net.{} FROM nn_explained)", Sql.identifier(field)));
    Sql attributed =
        DuckDbInference.attribute(
            row,
            Sql.of("SELECT nn_row, nn_input FROM nn_explained WHERE nn_net.task <> 'anomaly'"));
    Sql shares = Sql.of("SELECT nn_row, 0 AS nn_prediction, nn_shares FROM (\n  {}\n)", attributed);
    return Sql.of(
        "FROM (\n  {}\n)",
        row.with("all_shares", DuckDb.SYNTAX.spread(shares, "nn_shares"))
            .value("score/explain_row.sql"));
  }

  private static Sql scoring(Template files) {
    Template macros = files.code("version", "(SELECT version FROM nn_net)");
    return macros
        .with("hashed_encoder", encoder(macros, "nn_hashed"))
        .with("unhashed_encoder", encoder(macros, "nn_unhashed"))
        .sql();
  }

  /** A query for a version's {@code nn_encoder}, whose lookup tables a macro has made ready. */
  static Sql encoder(Template files, String table) {
    return files.code("table", "${schema}." + table).value("engine/duckdb/encoder.sql");
  }

  private static Sql family(Template macros, String name, List<CompiledLayer> layers) {
    return macros
        .code("family", name)
        .with("forward", Sql.arms(common(layers), CompiledLayer::kind, Macros::forward))
        .with("continuation", Sql.arms(common(layers), CompiledLayer::kind, Macros::continuation))
        .with("backward", Sql.arms(common(layers), CompiledLayer::kind, Macros::backward))
        .with("tensors", tensors(layers))
        .sql();
  }

  private static List<CompiledLayer> common(List<CompiledLayer> layers) {
    return layers.stream().filter(CompiledLayer::isCommon).toList();
  }

  private static Sql forward(CompiledLayer layer) {
    return inLayer(layer.forward().only("output")).expression();
  }

  private static Sql continuation(CompiledLayer layer) {
    Program program = Continuation.of(Layer.ofKind(layer.kind()).orElseThrow());
    List<String> results = List.copyOf(program.results().keySet());
    Map<String, Sql> sizes = sizes(program);
    sizes.put(Continuation.PAST.toString(), Sql.of("already_read"));
    sizes.put(Continuation.SEEN.toString(), Sql.of("(already_read + len(ids[1]))"));
    Function<String, Sql> inputs =
        name ->
            results.contains(name)
                ? Sql.of("kept[kept_offset + {}]", results.indexOf(name))
                : read(name);
    var code = new Pipeline(program, inputs, sizes);
    return code.around(
        Sql.of("[{}]", Sql.join(",\n", results.stream().map(code::result).toList())));
  }

  /** Runs the layer forward again, which for a few examples is simpler than saving its values. */
  private static Program fromInput(CompiledLayer layer) {
    Map<String, Matrix> values = new HashMap<>(layer.forward().results());
    layer.backward().inputs().forEach(input -> values.putIfAbsent(input.name(), input));
    return layer.backward().call("", values);
  }

  private static Sql inputGrad(CompiledLayer layer) {
    return inLayer(fromInput(layer).only("input_grad")).expression();
  }

  private static Sql backward(CompiledLayer layer) {
    Pipeline code = inLayer(fromInput(layer));
    List<Sql> parameters = new ArrayList<>();
    for (Parameter parameter : layer.parameters()) {
      parameters.add(
          Sql.of(
              "{name: {}, value: {}, gradient:\n  {}}",
              parameter.name(),
              Tensors.asRows(read(parameter.name()), parameter.shape()),
              Tensors.asRows(code.result(parameter.name() + "_grad"), parameter.shape())));
    }
    return code.around(
        Sql.of(
            "{input_grad:\n  {},\n parameters: [\n  {}]}",
            code.result("input_grad"),
            Sql.join(",\n", parameters)));
  }

  private static Sql prediction(Objective objective) {
    return compile(objective.compile().only("prediction")).expression();
  }

  private static Sql explanation(Objective objective) {
    return compile(objective.explanation().only("output_grad")).expression();
  }

  private static Sql loss(Objective objective) {
    Pipeline code = compile(objective.compile().only("loss", "output_grad"));
    return code.around(
        Sql.of("{loss: {}, output_grad:\n  {}}", code.result("loss"), code.result("output_grad")));
  }

  /** A field for every parameter of every kind; a layer leaves those of other kinds NULL. */
  private static Sql tensors(List<CompiledLayer> layers) {
    return Sql.join(
        ",\n",
        layers.stream()
            .flatMap(layer -> layer.parameters().stream())
            .map(
                parameter ->
                    Sql.of(
                        parameter.shape().rank() == 2
                            ? "first(matrix) FILTER (parameter = {}) AS {}"
                            : "flatten(first(matrix) FILTER (parameter = {})) AS {}",
                        parameter.name(),
                        Sql.identifier(parameter.name())))
            .distinct()
            .toList());
  }

  private static Pipeline inLayer(Program program) {
    return new Pipeline(program, Macros::read, sizes(program));
  }

  private static Map<String, Sql> sizes(Program program) {
    boolean sequences =
        program.inputs().stream().anyMatch(input -> input.rows().isMultipleOf(Layer.LENGTH));
    Map<String, Sql> sizes =
        new HashMap<>(
            Map.of(
                "batch",
                Sql.of(sequences ? "len(ids)" : "len(input)"),
                "length",
                Sql.of("len(ids[1])")));
    Layer.dimensions().forEach(size -> sizes.put(size, read(size)));
    return sizes;
  }

  private static Pipeline compile(Program program) {
    return new Pipeline(
        program,
        Sql::identifier,
        Map.of("batch", Sql.of("len(output)"), "units", Sql.of("len(output[1])")));
  }

  private static Sql read(String input) {
    boolean argument = input.matches("input|ids|output_grad");
    return argument ? Sql.identifier(input) : Sql.of("layer.{}", Sql.identifier(input));
  }
}
