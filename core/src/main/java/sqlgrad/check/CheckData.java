package sqlgrad.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.load.Source;
import sqlgrad.load.TextUpload;
import sqlgrad.nn.Network;
import sqlgrad.score.Scorer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/**
 * What {@link Check} trains on. The reference's examples are made here from the raw rows, so that a
 * fault in scaling, windows or batches shows as well.
 *
 * @param flags those of {@code train} that say what to learn
 * @param examples for a model and its version, each example in key order
 */
public record CheckData(
    Source source, String flags, BiFunction<String, Plan, List<Example>> examples) {
  record Example(List<Double> input, List<Double> targets) {}

  /** Shorter examples are padded to the longest in their batch. */
  List<Map<String, double[][]>> batches(String model, Plan version) {
    List<Example> all = examples.apply(model, version);
    int size = version.recipe().batch();
    List<Map<String, double[][]>> batches = new ArrayList<>();
    for (int step = 0; step < Check.STEPS; step++) {
      List<Example> batch = all.subList(step * size, (step + 1) * size);
      double[] targets =
          Arrays.stream(padded(batch, Example::targets, -1))
              .flatMapToDouble(Arrays::stream)
              .toArray();
      batches.add(
          Map.of(
              "input",
              version.network().readsText() ? ragged(batch) : padded(batch, Example::input, 0),
              "target",
              Arrays.stream(targets)
                  .mapToObj(target -> new double[] {target})
                  .toArray(double[][]::new)));
    }
    return batches;
  }

  private static double[][] ragged(List<Example> batch) {
    return batch.stream()
        .map(example -> padded(List.of(example), Example::input, 0)[0])
        .toArray(double[][]::new);
  }

  private static double[][] padded(
      List<Example> batch, Function<Example, List<Double>> part, double filler) {
    int width = batch.stream().map(part).mapToInt(List::size).max().orElseThrow();
    return batch.stream()
        .map(part)
        .map(
            values ->
                IntStream.range(0, width)
                    .mapToDouble(j -> j < values.size() ? values.get(j) : filler)
                    .toArray())
        .toArray(double[][]::new);
  }

  /** Random images as sparse as MNIST's, with pixels from 0 to 255. */
  public static CheckData digits(Engine engine) {
    return images(engine, "classify", 0, labels -> label -> label);
  }

  /** The same images, with labels of both signs, in standard deviations from their mean. */
  static CheckData quantities(Engine engine) {
    return images(
        engine, "regress", -4, labels -> label -> (label - mean(labels)) / deviation(labels));
  }

  /** The same with labels that are never negative, in standard deviations from 0. */
  static CheckData counts(Engine engine) {
    return images(engine, "regress", 0, labels -> label -> label / deviation(labels));
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double deviation(double[] values) {
    double mean = mean(values);
    return Math.sqrt(mean(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray()));
  }

  /** Texts of random words. Their pieces are as the engine finds them. */
  static CheckData notes(Engine engine) {
    Name notes =
        engine.scratch(
            engine
                .template("check/check_notes.sql")
                .with("rows", Check.batch(engine) * Check.STEPS)
                .sql());
    var source = labelled(notes, Column.of("note", Column.Type.TEXT, false));
    return new CheckData(
        source,
        "--target label",
        (model, version) -> {
          Sql encoded =
              new Scorer(engine, version.version(), source)
                  .template("")
                  .fill(
                      "SELECT input, targets FROM (${record_examples}) AS examples ORDER BY CAST(key AS INTEGER)");
          return engine.database().rows(encoded).stream()
              .map(row -> new Example(listed(row.vector("input")), listed(row.vector("targets"))))
              .toList();
        });
  }

  private static Source labelled(Name table, Column input) {
    return new Source(
        "check",
        Sql.of("{}", table),
        List.of(input, Column.of("label", Column.Type.NUMBER, false)),
        List.of(Column.of("id", Column.Type.NUMBER, true)));
  }

  private static List<Double> listed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }

  private static CheckData images(
      Engine engine, String task, int lowest, Function<double[], DoubleUnaryOperator> targets) {
    Name images =
        engine.scratch(
            engine
                .template("check/check_digits.sql")
                .with("rows", Check.batch(engine) * Check.STEPS)
                .with("lowest", lowest)
                .sql());
    var source = labelled(images, Column.of("pixels", Column.Type.VECTOR, false));
    return new CheckData(
        source,
        "--target label --task " + task,
        (model, version) -> {
          Rows rows = engine.database().rows("SELECT * FROM {} ORDER BY id", images);
          DoubleUnaryOperator target =
              targets.apply(rows.stream().mapToDouble(row -> row.number("label")).toArray());
          return rows.stream()
              .map(
                  row ->
                      new Example(
                          Arrays.stream(row.vector("pixels"))
                              .mapToObj(pixel -> pixel / 255)
                              .toList(),
                          List.of(target.applyAsDouble(row.number("label")))))
              .toList();
        });
  }

  static CheckData corpus(Engine engine) {
    Source source = Source.of(engine, "check", TextUpload.corpus());
    return new CheckData(
        source,
        "--text text",
        (model, version) -> {
          Sql tokens =
              engine
                  .template("check/check_documents.sql")
                  .with("documents", source.relation())
                  .with("model", model)
                  .sql();
          Map<Long, List<Double>> documents = new LinkedHashMap<>();
          for (Row token : engine.database().rows(tokens)) {
            documents
                .computeIfAbsent(token.count("nn_row"), row -> new ArrayList<>())
                .add(token.number("token_id"));
          }
          Network network = version.network();
          return documents.values().stream()
              .flatMap(
                  ids ->
                      network.takesSequences()
                          ? sequences(ids, network.inputs())
                          : windows(ids, network.inputs()))
              .toList();
        });
  }

  private static Stream<Example> windows(List<Double> document, int context) {
    List<Double> ids = framed(context, document);
    return IntStream.range(context, ids.size())
        .mapToObj(end -> new Example(ids.subList(end - context, end), List.of(ids.get(end))));
  }

  private static Stream<Example> sequences(List<Double> document, int context) {
    List<Double> ids = framed(1, document);
    return IntStream.iterate(0, start -> start + 1 < ids.size(), start -> start + context)
        .mapToObj(
            start -> {
              int end = Math.min(start + context, ids.size() - 1);
              return new Example(ids.subList(start, end), ids.subList(start + 1, end + 1));
            });
  }

  /** Between some start tokens and the end token. */
  private static List<Double> framed(int starts, List<Double> document) {
    return Stream.of(Collections.nCopies(starts, 0.0), document, List.of(1.0))
        .flatMap(List::stream)
        .toList();
  }
}
