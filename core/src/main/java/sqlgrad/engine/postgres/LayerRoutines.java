package sqlgrad.engine.postgres;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import sqlgrad.codegen.Notation;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.nn.Centring;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Continuation;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.Parameter;
import sqlgrad.nn.RateSchedule;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The routines that come from graphs: an arm for each kind of layer, loss and optimiser. */
final class LayerRoutines {
  private LayerRoutines() {}

  static Sql fill(Template template) {
    List<CompiledLayer> layers = Layer.kinds().stream().map(LayerRoutines::compile).toList();
    List<Optimizer> optimizers = List.of(Optimizer.values());
    Sql lookups =
        template
            .with("names", Sql.arms(layers, CompiledLayer::kind, layer -> Sql.array(names(layer))))
            .with(
                "input_weight",
                Sql.arms(
                    layers.stream().filter(layer -> layer.inputWeight().isPresent()).toList(),
                    CompiledLayer::kind,
                    layer ->
                        Sql.of("{}", names(layer).indexOf(layer.inputWeight().orElseThrow()) + 1)))
            .with(
                "attention",
                Sql.arms(
                    layers.stream()
                        .filter(layer -> layer.shown().results().containsKey("attention"))
                        .toList(),
                    CompiledLayer::kind,
                    layer -> Block.of(layer.shown(), given(layer), identity())))
            .with("continuation", Sql.arms(Layer.kinds(), Layer::kind, LayerRoutines::continuation))
            .with("vectors", Sql.arms(layers, CompiledLayer::kind, LayerRoutines::vectors))
            .with("centred", kinds(Centring::appliesTo))
            .with("allow_centring", kinds(Centring::allowedBy))
            .with("losses", ofEachObjective("losses"))
            .with("prediction", ofEachObjective("prediction"))
            .with(
                "slots",
                Sql.arms(optimizers, identity(), optimizer -> Sql.array(optimizer.slots())))
            .sql();
    return Sql.of(
        "{}\n\n{}",
        lookups,
        passes(
            layers,
            Objective.heads(Objective::share).keySet(),
            List.of(RateSchedule.values()),
            optimizers));
  }

  /**
   * The routines that a step runs, from {@code nn_steps} down, with only the arms that it takes.
   */
  static Sql describe(Sql steps, Network network, Recipe recipe) {
    List<Layer> layers = network.layers().stream().map(Network.Sized::layer).toList();
    Sql passes =
        passes(
            layers.stream().distinct().map(LayerRoutines::compile).toList(),
            List.of(network.objective().name().toLowerCase(Locale.ROOT)),
            List.of(recipe.schedule()),
            List.of(recipe.optimizer()));
    return Template.of(LayerRoutines.class, "step_guide.sql")
        .code("layers", layers.stream().map(Layer::kind).collect(joining(", ")))
        .with("steps", steps)
        .with("passes", passes)
        .sql();
  }

  private static Sql passes(
      List<CompiledLayer> layers,
      Collection<String> losses,
      List<RateSchedule> schedules,
      List<Optimizer> optimizers) {
    List<Map.Entry<String, Program>> heads =
        Objective.heads(Objective::share).entrySet().stream()
            .filter(head -> losses.contains(head.getKey()))
            .toList();
    List<CompiledLayer> reversed = new ArrayList<>(layers);
    Collections.reverse(reversed);
    return Template.of(LayerRoutines.class, "passes.sql")
        .with("forward", Sql.arms(layers, CompiledLayer::kind, LayerRoutines::forward))
        .with(
            "loss",
            Sql.arms(
                heads,
                Map.Entry::getKey,
                head -> Block.of(head.getValue(), Map.of(), Block::array)))
        .with("backward", Sql.arms(reversed, CompiledLayer::kind, LayerRoutines::backward))
        .with("rate", Sql.arms(schedules, identity(), LayerRoutines::rate))
        .with("update", Sql.arms(optimizers, identity(), LayerRoutines::update))
        .with("centred_gradient", Block.of(Centring.gradient(), Map.of(), identity()))
        .with("centred_bias", Block.of(Centring.bias(), Map.of(), identity()))
        .sql();
  }

  private static Sql kinds(Predicate<Layer> chosen) {
    return Sql.array(Layer.kinds().stream().filter(chosen).map(Layer::kind).toList());
  }

  private static Sql ofEachObjective(String result) {
    return Sql.arms(
        Objective.values(),
        objective -> Block.of(objective.compile().only(result), Map.of(), identity()));
  }

  private static CompiledLayer compile(Layer layer) {
    return CompiledLayer.of(layer, Kernels::lower);
  }

  /** In the order in which {@code nn_tensors} reads them. */
  static List<String> names(CompiledLayer layer) {
    return layer.parameters().stream().map(Parameter::name).sorted().toList();
  }

  private static Sql vectors(CompiledLayer layer) {
    return Sql.of(
        "ARRAY[{}]",
        Sql.join(
            ", ",
            layer.parameters().stream()
                .sorted(Comparator.comparing(Parameter::name))
                .map(parameter -> Sql.of("{}", parameter.shape().rank() == 1))
                .toList()));
  }

  private static Sql forward(CompiledLayer layer) {
    return Block.of(layer.forward(), given(layer), Block::array);
  }

  /** It is given its vector parameters as rows, which {@code nn_generate} makes only once. */
  private static Sql continuation(Layer layer) {
    Map<String, Sql> given = given(compile(layer));
    Program program =
        Continuation.of(layer)
            .rewrite(
                (original, node) ->
                    isVectorAsRow(node)
                        ? node.asInput(node.operand(0).name())
                        : Kernels.lower(node));
    List<String> kept = program.results().keySet().stream().skip(1).toList();
    given.putAll(elements(kept, k -> Sql.of("kept[kept_offset + {}]", k + 1)));
    given.put(Continuation.PAST.toString(), Sql.of("already_read"));
    given.put(Continuation.SEEN.toString(), Sql.of("already_read + nn_length(ids[1])"));
    return Block.of(program, given, Block::array);
  }

  private static boolean isVectorAsRow(Matrix node) {
    return node.op() == Op.TRANSPOSE && node.operand(0).op() == Op.INPUT && node.rows().isOne();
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
    Map<String, Matrix> first = new LinkedHashMap<>();
    for (String name : names(layer)) {
      Matrix gradient = all.result(name + "_grad");
      boolean factored = layer.inputWeight().equals(Optional.of(name));
      first.put(
          name + (factored ? "_grad_factor" : "_grad"), factored ? gradient.operand(0) : gradient);
    }
    return either(
        Sql.of("is_first"),
        Block.of(
            new Program(first),
            given,
            results -> Block.array(Sql.of("NULL::nn_matrix,\n{}", results))),
        whole);
  }

  private static Sql update(Optimizer optimizer) {

    Map<String, Sql> given =
        elements(
            optimizer.slots(),
            k -> k == 0 ? Sql.of("state[tensor]") : Sql.of("state[tensor + {} * stride]", k));
    return either(
        Sql.of("weight_decay > 0"),
        Block.of(optimizer.compile(Optimizer.ANY_TENSOR, true), given, Block::array),
        Block.of(optimizer.compile(Optimizer.ANY_TENSOR, false), given, Block::array));
  }

  private static Sql rate(RateSchedule schedule) {
    Matrix rate =
        schedule.rate(Matrix.scalar("lr"), Matrix.scalar("step"), Matrix.scalar("planned_steps"));
    return new Notation(List.of(), Map.of()).annotate("rate", rate, Kernels.render(rate));
  }

  private static Map<String, Sql> given(CompiledLayer layer) {
    Map<String, Sql> given =
        elements(names(layer), k -> Sql.of("tensors[tensor_offset + {}]", k + 1));
    given.put("length", Sql.of("nn_length(ids[1])"));
    Layer.dimensions().forEach(size -> given.put(size, Sql.of("layer.{}", Sql.identifier(size))));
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
