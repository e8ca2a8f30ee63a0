package sqlgrad.engine.postgres;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Inputs;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** Runs a network through the installed routines or, for a view, as lateral subqueries. */
record PostgresInference(Engine engine) implements Inference {
  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    Sql outputs =
        Sql.of(
            "SELECT * FROM {}.nn_apply({}, {}, {})",
            engine.schema(),
            version.id(),
            inTraining,
            examples.toString());
    return Inference.applied(engine, outputs, positive);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return Inputs.fill(engine.template(PostgresInference.class, "encode.sql"))
        .with("version", version)
        .with("rows", rows)
        .with("raw", raw)
        .sql();
  }

  @Override
  public Sql encodeVector(Sql version, Sql rows, Sql raw, Sql vector, int width) {
    return engine
        .template(PostgresInference.class, "encode_vector.sql")
        .with("version", version)
        .with("rows", rows)
        .with("vector", vector)
        .with("width", width)
        .with("by_ramps", encode(version, Sql.of("SELECT"), raw))
        .sql();
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    Row base =
        engine
            .database()
            .row(
                engine
                    .template(PostgresInference.class, "base_type.sql")
                    .with("domain", engine.schema().child("nn_vector").quoted())
                    .sql());
    return base.text("name").equals("vector")
        ? RowKernels.predict(
            engine.schema(), Name.of(base.text("home")), new Chain(version.network()), id, rows)
        : Sql.of(
            "SELECT nn_rows.*, nn_output FROM (\n  {}\n) AS nn_rows, {}.nn_run_row({}, nn_input) AS nn_output",
            rows,
            engine.schema(),
            id);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return Sql.of(
        "SELECT * FROM {}.nn_attribute({}, {})", engine.schema(), version.id(), rows.toString());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Routines.scoreTokens(
        Sql.of("{}.nn_score_tokens", engine.schema()), Sql.of("{}", model), texts);
  }
}
