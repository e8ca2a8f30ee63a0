package sqlgrad.onnx;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.codegen.Calculator;
import sqlgrad.encode.Feature;
import sqlgrad.engine.Script;
import sqlgrad.model.option.Limit;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.onnx.Folding.Dense;
import sqlgrad.onnx.Layers.Layer;
import sqlgrad.sql.Row;
import sqlgrad.sql.UsageException;
import sqlgrad.store.ModelRows;
import sqlgrad.store.StoredTable;

/** The rows of a model that answers as an ONNX file's network does. */
public final class OnnxModel implements ModelRows {
  /** An input that no scaler reads is taken as it is, up to this size. */
  private static final double LARGEST = 0x1p44;

  /** How it is trained further, unless the run says otherwise. */
  private static final Map<String, String> OPTIONS =
      Map.of(
          "optimizer",
          "adam",
          "lr",
          "0.001",
          "schedule",
          "warm",
          "batch",
          "64",
          "weight_decay",
          "0",
          "seed",
          "1");

  private static final int EPOCHS = 5;

  private final List<Layer> layers;
  private final List<String> columns;
  private final List<String> labels;
  private final @Nullable String target;

  /** What turns a regressor's output into its prediction. */
  private final Dense units;

  private final boolean isVector;
  private final boolean isImputed;
  private final List<Map<String, Object>> ramps = new ArrayList<>();

  /**
   * Reads a file. Where a list is empty, the file's own names count.
   *
   * @param features a column for each input, or one column of vectors
   */
  public OnnxModel(
      Path path,
      List<String> features,
      List<String> classes,
      @Nullable String target,
      Calculator calculator) {
    var file = new OnnxFile(path);
    var network = new FeedForward(file);
    this.target = target;
    layers = Layers.of(network.steps(), file);
    Layer first = layers.get(0);
    int inputs = first.inputs();
    isImputed = network.imputed().length > 0;
    if (!network.takes(inputs) || (isImputed && !Layers.fits(network.imputed(), inputs))) {
      throw file.refusal(
          "its input is not one row of " + inputs + " numbers, as its first layer takes");
    }
    columns = features.isEmpty() ? network.columns() : inOrder(features, file, network);
    isVector = columns.isEmpty() || (columns.size() == 1 && inputs > 1);
    UsageException.unless(
        isVector || columns.size() == inputs,
        "%s has %d inputs, and --features names %d. Name them all, or one column of vectors."
            .formatted(path, inputs, columns.size()));
    requireDistinct(
        "--features", columns.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
    if (!isVector) {
      Limit.COLUMNS.check(inputs, file.title());
    }
    labels = labels(file, network, classes);

    if (isVector || first.before.isEmpty()) {
      unscaledRamps(first, network.imputed());
    } else {
      for (Row ramp : Folding.ramps(calculator, first.before, network.imputed(), inputs)) {
        ramps.add(finite(ramp, file));
      }
      first.before.clear();
    }
    layers.forEach(layer -> layer.fold(calculator));
    var identity = new Dense(new float[][] {{1}}, new float[] {0});
    units = Folding.fold(calculator, List.of(), identity, Layers.last(layers).rescaling);
    if (!(units.weight()[0][0] > 0) || !Float.isFinite(units.weight()[0][0] * units.bias()[0])) {
      throw file.refusal("it ends by multiplying with a number that is not positive");
    }
    if (network.endsInSigmoid()) {
      // The softmax of 0 and z gives the second class the sigmoid of z.
      Layer last = Layers.last(layers);
      last.activation = new Step.Activate(Activation.NONE);
      last.tensors =
          new Dense(
              new float[][] {new float[last.inputs()], last.tensors.weight()[0]},
              new float[] {0, last.tensors.bias()[0]});
    }
  }

  /** A pipeline may read its named inputs in another order, or only some of them. */
  private static List<String> inOrder(List<String> features, OnnxFile file, FeedForward network) {
    if (network.columns().isEmpty()) {
      return features;
    }
    List<String> inputs = file.inputs();
    UsageException.unless(
        features.size() == inputs.size() && inputs.containsAll(network.columns()),
        "%s has the inputs %s. Give --features a column for each.".formatted(file.title(), inputs));
    UsageException.unless(
        features.equals(inputs) || !Set.copyOf(features).equals(Set.copyOf(inputs)),
        "%s has the inputs %s, in that order.".formatted(file.title(), inputs));
    return network.columns().stream().map(input -> features.get(inputs.indexOf(input))).toList();
  }

  private List<String> labels(OnnxFile file, FeedForward network, List<String> given) {
    int outputs = Layers.last(layers).units();
    if (outputs > 1 && network.endsInSigmoid()) {
      throw file.refusal(
          "it has a sigmoid for each of " + outputs + " outputs, and a model predicts one class");
    } else if (outputs > 1
        && file.isFromScikitLearn()
        && file.outputs().size() == 1
        && network.labels().isEmpty()) {
      throw file.refusal("it has " + outputs + " targets, and a model predicts one");
    } else if (outputs == 1 && network.endsInSoftmax()) {
      throw file.refusal("it has the operator Softmax on one output");
    }
    int count =
        network.endsInSigmoid() ? 2 : outputs == 1 ? 0 : Limit.CLASSES.check(outputs, file.title());
    UsageException.unless(
        count > 0 || given.isEmpty(),
        file.title()
            + " has one output and no sigmoid, so it is a regressor. If that is a logit, export it with a sigmoid.");
    List<String> named = given.isEmpty() ? network.labels() : given;
    UsageException.unless(
        named.isEmpty() || named.size() == count,
        "%s has %d classes, and %d labels are given.".formatted(file.title(), count, named.size()));
    UsageException.unless(
        named.equals(network.labels()) || !Set.copyOf(named).equals(Set.copyOf(network.labels())),
        "%s has the classes %s, in that order.".formatted(file.title(), network.labels()));
    requireDistinct("--labels", named);
    return named.isEmpty() ? IntStream.range(0, count).mapToObj(String::valueOf).toList() : named;
  }

  private static void requireDistinct(String option, List<String> names) {
    UsageException.unless(
        !names.contains("") && names.stream().distinct().count() == names.size(),
        option + " has a name that is empty, or has one twice.");
  }

  /** A missing number is taken for the mean, if the network begins by subtracting that. */
  private void unscaledRamps(Layer first, float[] imputed) {
    float[] typical =
        Folding.filled(
            first.before.stream()
                .limit(1)
                .filter(step -> step.operation() == Step.Operation.SUBTRACT)
                .map(Step.Elementwise::constant)
                .findFirst()
                .orElse(new float[] {0}),
            first.inputs());
    float[] blank = imputed.length > 0 ? Folding.filled(imputed, first.inputs()) : typical;
    for (int j = 0; j < typical.length; j++) {
      ramps.add(
          Map.of(
              "start",
              -LARGEST,
              "stop",
              LARGEST,
              "low",
              -LARGEST,
              "high",
              LARGEST,
              "blank",
              (double) blank[j],
              "typical",
              (double) typical[j]));
    }
  }

  private static Map<String, Object> finite(Row ramp, OnnxFile file) {
    Map<String, Object> values = new HashMap<>();
    for (String column : ramp.columns()) {
      if (!Double.isFinite(ramp.number(column))) {
        throw file.refusal("it scales an input by a number that is not finite");
      }
      values.put(column, ramp.number(column));
    }
    return values;
  }

  @Override
  public int format() {
    return Script.FORMAT;
  }

  @Override
  public void forEach(BiConsumer<StoredTable, Map<String, Object>> reader) {
    reader.accept(StoredTable.VERSION, version());
    OPTIONS.forEach(
        (name, value) ->
            reader.accept(
                StoredTable.VERSION_OPTION, Map.of("name", name, "place", 0, "value", value)));
    for (int k = 0; k < layers.size(); k++) {
      Layer layer = layers.get(k);
      String kind = layer.activation.activation().kind();
      reader.accept(
          StoredTable.VERSION_LAYER,
          Map.of("layer", k + 1, "kind", kind, "dimension", "inputs", "size", layer.inputs()));
      reader.accept(
          StoredTable.VERSION_LAYER,
          Map.of("layer", k + 1, "kind", kind, "dimension", "units", "size", layer.units()));
    }
    for (int id = 0; id < labels.size(); id++) {
      reader.accept(
          StoredTable.VERSION_LABEL, Map.of("id", id, "label", labels.get(id), "freq", 0));
    }
    features(reader);
    for (int k = 0; k < layers.size(); k++) {
      Layer layer = layers.get(k);
      tensor(reader, k + 1, "weight", layer.tensors.weight());
      tensor(reader, k + 1, "bias", column(layer.tensors.bias()));
      if (layer.activation.slope().length > 0) {
        tensor(
            reader,
            k + 1,
            "slope",
            column(Folding.filled(layer.activation.slope(), layer.units())));
      }
    }
  }

  private Map<String, Object> version() {
    Map<String, Object> row =
        new HashMap<>(
            Map.of(
                "created_at",
                Instant.now().toString(),
                "weights_from",
                "onnx",
                "encoding",
                isVector ? "vector" : "table",
                "epochs",
                EPOCHS,
                "batches",
                1,
                "examples",
                0,
                "steps",
                0,
                "prior_steps",
                0,
                "prior_epochs",
                0));
    if (labels.isEmpty()) {
      row.putAll(
          Map.of(
              "task",
              "regress",
              "loss",
              "squared_error",
              "target_type",
              "float8",
              "target_center",
              (double) units.bias()[0],
              "target_scale",
              (double) units.weight()[0][0]));
    } else {
      row.putAll(Map.of("task", "classify", "loss", "cross_entropy", "target_type", labelType()));
    }
    if (labels.size() == 2) {
      row.put("positive", labels.get(1));
    }
    if (isVector) {
      row.putAll(Map.of("input_column", vectorColumn(), "input_scale", 1.0));
    }
    if (target != null) {
      row.put("target_column", target);
    }
    return row;
  }

  private String labelType() {
    return labels.stream().allMatch(label -> label.matches("0|-?[1-9]\\d{0,17}"))
        ? "bigint"
        : labels.stream().allMatch(label -> label.matches("true|false")) ? "boolean" : "varchar";
  }

  private String vectorColumn() {
    return columns.isEmpty() ? Feature.ANY_VECTOR : columns.get(0);
  }

  private void features(BiConsumer<StoredTable, Map<String, Object>> reader) {
    if (isVector) {
      reader.accept(
          StoredTable.VERSION_FEATURE,
          Map.of(
              "feature",
              1,
              "column_name",
              vectorColumn(),
              "kind",
              "vector",
              "reason",
              Feature.IMPORTED,
              "first",
              1,
              "width",
              ramps.size()));
    }
    String reason = isImputed ? Feature.IMPORTED + ", with an imputer" : Feature.IMPORTED;
    for (int j = 0; j < ramps.size() && !isVector; j++) {
      reader.accept(
          StoredTable.VERSION_FEATURE,
          Map.of(
              "feature",
              j + 1,
              "column_name",
              columns.get(j),
              "kind",
              "number",
              "reason",
              reason,
              "first",
              j + 1,
              "width",
              1,
              "spelling",
              "boolean"));
    }
    for (int j = 0; j < ramps.size(); j++) {
      Map<String, Object> row = new HashMap<>(ramps.get(j));
      row.putAll(
          Map.of(
              "j",
              j,
              "feature",
              isVector ? 1 : j + 1,
              "raw",
              j + 1,
              "role",
              isVector ? "element" : "linear"));
      reader.accept(StoredTable.VERSION_INPUT, row);
    }
  }

  private static float[][] column(float[] elements) {
    return IntStream.range(0, elements.length)
        .mapToObj(i -> new float[] {elements[i]})
        .toArray(float[][]::new);
  }

  private static void tensor(
      BiConsumer<StoredTable, Map<String, Object>> reader,
      int layer,
      String parameter,
      float[][] rows) {
    float[] zeros = new float[rows[0].length];
    for (String slot : Optimizer.ADAM.slots()) {
      for (int i = 0; i < rows.length; i++) {
        reader.accept(
            StoredTable.VERSION_TENSOR,
            Map.of(
                "layer",
                layer,
                "parameter",
                parameter,
                "slot",
                slot,
                "i",
                i,
                "elements",
                slot.equals(Optimizer.VALUE) ? rows[i] : zeros));
      }
    }
  }
}
