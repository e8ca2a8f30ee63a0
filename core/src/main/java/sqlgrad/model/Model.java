package sqlgrad.model;

import java.util.Arrays;
import sqlgrad.data.Encoding;
import sqlgrad.data.Source;
import sqlgrad.data.Tokens;
import sqlgrad.data.Vectors;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** A model's name. Each call is a query, answered by the version that is published at the time. */
public final class Model {
  private final Engine engine;
  private final Store store;
  private final String name;

  Model(Engine engine, String name) {
    this.engine = engine;
    this.store = new Store(engine);
    this.name = name;
    published();
  }

  public String name() {
    return name;
  }

  /** Its row of {@code nn_model}. */
  public Row card() {
    return own("nn_model", "model").only();
  }

  /** Its rows of {@code nn_layer}. */
  public Rows layers() {
    return own("nn_layer", "layer");
  }

  /** Its rows of {@code nn_run}. */
  public Rows epochs() {
    return own("nn_run", "epoch");
  }

  /** Rows of {@code metric, value} for a table, a view or a file. */
  public Rows evaluate(String source) {
    return engine
        .database()
        .transaction(
            () -> {
              Row row = published();
              Version version = store.read(row);
              return Evaluation.metrics(
                  engine, version, encoding(row, version), Source.open(engine, source));
            });
  }

  /** Each {@code label} with its {@code probability}, the likeliest first. */
  public Rows predict(double... input) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_predict({}, {}) ORDER BY probability DESC, label",
            engine.schema(),
            name,
            Sql.array(Arrays.stream(input).boxed().toList())));
  }

  /** Every token with its probability {@code p} of coming next, the likeliest first. */
  public Rows next(String prompt) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_next_token({}, {}) ORDER BY p DESC, token_id",
            engine.schema(),
            name,
            prompt));
  }

  /** Rows of {@code sample_no, generated, tokens}. */
  public Rows generate(String prompt, Sampling sampling) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_generate({}, {}, {}, {}, {}, {}, {}) ORDER BY sample_no",
            engine.schema(),
            name,
            prompt,
            sampling.maxTokens(),
            sampling.temperature(),
            sampling.topK(),
            sampling.samples(),
            sampling.seed()));
  }

  /** The SQL that trains it. */
  public String trainingSql() {
    return engine.describeStep(store.read(published())).toString();
  }

  public void drop() {
    try (Lease lease = engine.lease(name)) {
      lease.hold(() -> store.drop(name));
    }
  }

  private Row published() {
    return store
        .published(name)
        .orElseThrow(() -> new SqlgradException("there is no model \"" + name + "\"."));
  }

  private static Encoding.Fitted encoding(Row row, Version version) {
    int inputs = version.network().inputs();
    String input = row.text("input_column");
    if (row.text("task").equals("language")) {
      return new Tokens.Windows(
          new Tokens(input, row.flag("keep_literals"), inputs, null), version.id());
    }
    var vectors = new Vectors(input, row.text("target_column"));
    return new Vectors.Scaled(vectors, version.id(), inputs, row.number("input_scale"));
  }

  private Rows own(String view, String order) {
    return rows(
        Sql.of(
            "SELECT * FROM {} WHERE model = {} ORDER BY {}",
            engine.schema().child(view),
            name,
            Sql.identifier(order)));
  }

  private Rows rows(Sql query) {
    return engine.database().rows(query);
  }
}
