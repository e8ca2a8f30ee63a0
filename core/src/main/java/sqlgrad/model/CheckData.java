package sqlgrad.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import sqlgrad.data.Source;
import sqlgrad.data.TextUpload;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/**
 * What {@link Check} trains on. The reference's examples are made here from the raw rows, so that a
 * fault in scaling, windows or batches shows as well.
 */
interface CheckData {
  Training describe(Training training);

  /** Each example as its input followed by its target, in key order. */
  List<double[]> examples(String model, Version version);

  default List<Map<String, double[][]>> batches(String model, Version version) {
    List<double[]> examples = examples(model, version);
    List<Map<String, double[][]>> batches = new ArrayList<>();
    for (int step = 0; step < Check.STEPS; step++) {
      List<double[]> batch = examples.subList(step * Check.BATCH, (step + 1) * Check.BATCH);
      int width = batch.get(0).length - 1;
      batches.add(
          Map.of("input", slice(batch, 0, width), "target", slice(batch, width, width + 1)));
    }
    return batches;
  }

  private static double[][] slice(List<double[]> rows, int from, int to) {
    return rows.stream().map(row -> Arrays.copyOfRange(row, from, to)).toArray(double[][]::new);
  }

  /** Random images as sparse as MNIST's, with pixels from 0 to 255. */
  static CheckData digits(Engine engine) {
    Sql images =
        engine
            .template(CheckData.class, "check_digits.sql")
            .with("rows", Check.BATCH * Check.STEPS)
            .sql();
    var source =
        new Source(
            "check",
            Sql.of("({})", images),
            List.of(
                Column.of("pixels", Column.Type.VECTOR, false),
                Column.of("label", Column.Type.NUMBER, false)),
            List.of(Sql.of("id")));
    return new CheckData() {
      @Override
      public Training describe(Training training) {
        return training.from(() -> source).target("label");
      }

      @Override
      public List<double[]> examples(String model, Version version) {
        List<double[]> examples = new ArrayList<>();
        for (Row row : engine.database().rows(Sql.of("{} ORDER BY id", images))) {
          double[] pixels = row.vector("pixels");
          double[] example = new double[pixels.length + 1];
          Arrays.setAll(example, j -> j < pixels.length ? pixels[j] / 255 : row.number("label"));
          examples.add(example);
        }
        return examples;
      }
    };
  }

  static CheckData corpus(Engine engine) {
    return new CheckData() {
      private Source source() {
        return Source.of(engine, "check", TextUpload.corpus());
      }

      @Override
      public Training describe(Training training) {
        return training.from(this::source).text("text");
      }

      @Override
      public List<double[]> examples(String model, Version version) {
        int context = version.network().inputs();
        List<double[]> examples = new ArrayList<>();
        for (Row document : documents(model)) {
          double[] ids = new double[context + document.vector("ids").length + 1];
          System.arraycopy(document.vector("ids"), 0, ids, context, ids.length - context - 1);
          ids[ids.length - 1] = 1;
          for (int end = context + 1; end <= ids.length; end++) {
            examples.add(Arrays.copyOfRange(ids, end - context - 1, end));
          }
        }
        return examples;
      }

      private Rows documents(String model) {
        return engine
            .database()
            .rows(
                engine
                    .template(CheckData.class, "check_documents.sql")
                    .with("documents", source().relation())
                    .with("model", model)
                    .sql());
      }
    };
  }
}
