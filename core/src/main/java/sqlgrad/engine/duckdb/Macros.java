package sqlgrad.engine.duckdb;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.engine.Store;
import sqlgrad.engine.Tokenizer;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Loss;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The macros that run any model by name: one arm for each kind of layer and of loss. */
final class Macros {
  private Macros() {}

  static Sql all(Name schema) {
    Function<String, Template> file =
        name -> Template.of(Macros.class, name).with("schema", schema);
    List<CompiledLayer> layers = CompiledLayer.all();
    List<Loss> losses = List.of(Loss.values());
    return Sql.join(
        "\n\n",
        List.of(
            file.apply("primitives.sql").sql(),
            Tokenizer.fill(file.apply("tokenizer.sql"), "\\x{%X}"),
            file.apply("layers.sql")
                .with("forward", Sql.arms(layers, CompiledLayer::kind, Macros::forward))
                .with("backward", Sql.arms(layers, CompiledLayer::kind, Macros::backward))
                .with("prediction", Sql.arms(losses, loss -> loss, Macros::prediction))
                .with("loss", Sql.arms(losses, loss -> loss, Macros::loss))
                .with("tensors", tensors(layers))
                .sql(),
            file.apply("inference.sql").sql(),
            file.apply("generate.sql").sql(),
            file.apply("trace.sql").sql()));
  }

  private static Sql forward(CompiledLayer layer) {
    Compiled code = inLayer(layer.forward().only("output"));
    return code.around(code.result("output"));
  }

  /** Runs the layer forward again, which for one example is simpler than saving its values. */
  private static Sql backward(CompiledLayer layer) {
    Map<String, Matrix> values = new HashMap<>(layer.forward().results());
    layer.backward().inputs().forEach(input -> values.putIfAbsent(input.name(), input));
    Compiled code = inLayer(layer.backward().call("", values));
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

  private static Sql prediction(Loss loss) {
    Compiled code = compile(loss.compile().only("prediction"));
    return code.around(code.result("prediction"));
  }

  private static Sql loss(Loss loss) {
    Compiled code = compile(loss.compile().only("loss", "output_grad"));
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
                        "{} FILTER (parameter = {}) AS {}",
                        Tensors.collect(parameter.shape()),
                        parameter.name(),
                        Sql.identifier(parameter.name())))
            .distinct()
            .toList());
  }

  private static Compiled inLayer(Program program) {
    return new Compiled(
        program, Macros::read, Store.SIZES.stream().collect(toMap(size -> size, Macros::read)));
  }

  private static Compiled compile(Program program) {
    return new Compiled(program, Sql::identifier, Map.of());
  }

  private static Sql read(String input) {
    boolean argument = input.equals("input") || input.equals("output_grad");
    return argument ? Sql.identifier(input) : Sql.of("layer.{}", Sql.identifier(input));
  }
}
