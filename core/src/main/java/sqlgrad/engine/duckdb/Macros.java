package sqlgrad.engine.duckdb;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Loss;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Sql;

/** The macros that run any model by name: one arm for each kind of layer and of loss. */
final class Macros {
  // Written out, because a Unicode class such as \pL takes milliseconds to compile in every query.
  private static final Sql SPACE =
      Sql.of(
          "\\x00-\\x20\\x7F-\\xA0\\x{2000}-\\x{200B}\\x{2028}\\x{2029}\\x{202F}\\x{3000}\\x{FEFF}");
  private static final Sql LETTER =
      Sql.of(
          "a-zA-Z_\\xA1-\\x{1FFF}\\x{200C}-\\x{2027}\\x{2030}-\\x{2FFF}\\x{3001}-\\x{FEFE}\\x{FF00}-\\x{10FFFF}");

  private Macros() {}

  static Sql all(Engine engine) {
    List<CompiledLayer> layers = CompiledLayer.all();
    List<Loss> losses = Arrays.asList(Loss.values());
    Sql generated =
        engine
            .template(Macros.class, "layers.sql")
            .with("forward", arms(layers, CompiledLayer::kind, Macros::forward))
            .with("backward", arms(layers, CompiledLayer::kind, Macros::backward))
            .with("prediction", arms(losses, loss -> loss, Macros::prediction))
            .with("loss", arms(losses, loss -> loss, Macros::loss))
            .with("tensors", tensors(layers))
            .sql();
    Function<String, Sql> file = name -> engine.template(Macros.class, name).sql();
    return Sql.join(
        "\n\n",
        List.of(
            file.apply("primitives.sql"),
            engine
                .template(Macros.class, "tokenizer.sql")
                .with("space", SPACE)
                .with("letter", LETTER)
                .sql(),
            generated,
            file.apply("inference.sql"),
            file.apply("generate.sql"),
            file.apply("trace.sql")));
  }

  private static <T> Sql arms(List<T> kinds, Function<T, Object> name, Function<T, Sql> body) {
    return Sql.join(
        "\n",
        kinds.stream()
            .map(kind -> Sql.of("WHEN {} THEN\n  {}", name.apply(kind), body.apply(kind)))
            .toList());
  }

  private static Sql forward(CompiledLayer layer) {
    Compiled code = inLayer(Program.of("output", layer.forward().result("output")));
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
    Compiled code = compile(Program.of("prediction", loss.compile().result("prediction")));
    return code.around(code.result("prediction"));
  }

  private static Sql loss(Loss loss) {
    Program all = loss.compile();
    Compiled code =
        compile(
            Program.of("loss", all.result("loss")).and("output_grad", all.result("output_grad")));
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
