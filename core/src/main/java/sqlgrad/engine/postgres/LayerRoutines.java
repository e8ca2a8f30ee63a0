package sqlgrad.engine.postgres;

import static java.util.function.Function.identity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import sqlgrad.engine.Store;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.Parameter;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The routines that come from graphs: an arm for each kind of layer, loss and optimiser. */
final class LayerRoutines {
  private LayerRoutines() {}

  static Sql fill(Template template) {
    List<CompiledLayer> layers = Layer.kinds().stream().map(LayerRoutines::compile).toList();
    List<Objective> objectives = List.of(Objective.values());
    List<Optimizer> optimizers = List.of(Optimizer.values());
    return template
        .with("names", Sql.arms(layers, CompiledLayer::kind, layer -> Sql.array(names(layer))))
        .with(
            "input_weight",
            Sql.arms(
                layers.stream().filter(layer -> layer.inputWeight().isPresent()).toList(),
                CompiledLayer::kind,
                layer -> Sql.of("{}", names(layer).indexOf(layer.inputWeight().orElseThrow()) + 1)))
        .with("forward", Sql.arms(layers, CompiledLayer::kind, LayerRoutines::forward))
        .with("backward", Sql.arms(layers, CompiledLayer::kind, LayerRoutines::backward))
        .with(
            "attention",
            Sql.arms(
                layers.stream()
                    .filter(layer -> layer.shown().results().containsKey("attention"))
                    .toList(),
                CompiledLayer::kind,
                layer -> Block.of(layer.shown(), given(layer), identity())))
        .with(
            "loss",
            Sql.arms(
                List.copyOf(Objective.heads().entrySet()),
                Map.Entry::getKey,
                head -> Block.of(head.getValue(), Map.of(), Block::array)))
        .with(
            "losses",
            Sql.arms(
                objectives,
                identity(),
                objective -> Block.of(objective.compile().only("losses"), Map.of(), identity())))
        .with(
            "prediction",
            Sql.arms(
                objectives,
                identity(),
                objective ->
                    Block.of(objective.compile().only("prediction"), Map.of(), identity())))
        .with("slots", Sql.arms(optimizers, identity(), optimizer -> Sql.array(optimizer.slots())))
        .with("update", Sql.arms(optimizers, identity(), LayerRoutines::update))
        .with("rate", Sql.arms(List.of(RateSchedule.values()), identity(), LayerRoutines::rate))
        .sql();
  }

  /** The arms that a network's training takes, for reading. */
  static Sql describe(Network network, Optimizer optimizer) {
    List<Sql> arms = new ArrayList<>();
    for (Layer kind : network.layers().stream().map(Network.Sized::layer).distinct().toList()) {
      CompiledLayer layer = compile(kind);
      arms.add(Sql.of("-- In nn_forward:\nWHEN {} THEN\n  {}", layer.kind(), forward(layer)));
      arms.add(Sql.of("-- In nn_backward:\nWHEN {} THEN\n  {}", layer.kind(), backward(layer)));
    }
    arms.add(Sql.of("-- In nn_update:\nWHEN {} THEN\n  {}", optimizer, update(optimizer)));
    return Sql.join("\n\n", arms);
  }

  private static CompiledLayer compile(Layer layer) {
    return CompiledLayer.of(layer, Kernels::lower);
  }

  /** In the order in which {@code nn_tensors} reads them. */
  private static List<String> names(CompiledLayer layer) {
    return layer.parameters().stream().map(Parameter::name).sorted().toList();
  }

  private static Sql forward(CompiledLayer layer) {
    return Block.of(layer.forward(), given(layer), Block::array);
  }

  private static Sql backward(CompiledLayer layer) {
    Map<String, Sql> given = given(layer);
    given.putAll(
        elements(List.copyOf(layer.forward().results().keySet()), k -> Sql.of("saved[{}]", k + 1)));
    Program all =
        layer
            .backward()
            .only(
                Stream.concat(Stream.of("input"), names(layer).stream())
                    .map(name -> name + "_grad")
                    .toArray(String[]::new));
    Sql whole = Block.of(all, given, Block::array);
    if (!all.result("input_grad").rows().equals(Layer.BATCH)) {
      return whole;
    }
    Map<String, Matrix> first = new LinkedHashMap<>(all.results());
    first.remove("input_grad");
    layer
        .inputWeight()
        .ifPresent(weight -> first.put(weight + "_grad", all.result(weight + "_grad").operand(0)));
    return either(
        Sql.of("is_first"),
        Block.of(
            new Program(first),
            given,
            results -> Block.array(Sql.of("NULL::nn_matrix,\n{}", results))),
        whole);
  }

  private static Sql update(Optimizer optimizer) {
    var shape = new Shape(Dimension.of("height"), Dimension.of("width"));
    Map<String, Sql> given =
        elements(optimizer.slots(), k -> Sql.of("state[tensor + {} * stride]", k));
    return either(
        Sql.of("weight_decay > 0"),
        Block.of(optimizer.compile(shape, true), given, Block::array),
        Block.of(optimizer.compile(shape, false), given, Block::array));
  }

  private static Sql rate(RateSchedule schedule) {
    return Kernels.render(
        schedule.rate(Matrix.scalar("lr"), Matrix.scalar("step"), Matrix.scalar("planned_steps")));
  }

  private static Map<String, Sql> given(CompiledLayer layer) {
    Map<String, Sql> given =
        elements(names(layer), k -> Sql.of("tensors[tensor_offset + {}]", k + 1));
    given.put("length", Sql.of("nn_length(ids[1])"));
    Store.SIZES.forEach(size -> given.put(size, Sql.of("layer.{}", Sql.identifier(size))));
    return given;
  }

  private static Map<String, Sql> elements(List<String> names, IntFunction<Sql> element) {
    Map<String, Sql> elements = new HashMap<>();
    names.forEach(name -> elements.put(name, element.apply(names.indexOf(name))));
    return elements;
  }

  private static Sql either(Sql condition, Sql then, Sql otherwise) {
    return Sql.of("IF {} THEN\n  {}\nELSE\n  {}\nEND IF;", condition, then, otherwise);
  }
}
