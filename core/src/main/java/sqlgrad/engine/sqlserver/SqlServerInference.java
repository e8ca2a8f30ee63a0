package sqlgrad.engine.sqlserver;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Runs a network through the installed routines or, for a view, as joins. */
record SqlServerInference(SqlServer engine, Name schema, Templates files) implements Inference {
  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    Name scores = engine.newScratch();
    engine
        .database()
        .execute(
            files
                .own("apply.sql")
                .with("examples", examples)
                .with("scores", scores)
                .with("version", version.id())
                .with("in_training", inTraining ? 1 : 0)
                .with("positive", positive)
                .sql());
    return Sql.of("SELECT * FROM {}", scores);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return Sql.of(
        "SELECT nn_rows.*, nn_input FROM ({}) AS nn_rows\nCROSS APPLY (SELECT TOP (1) {}.nn_encode({},\n  {}) AS nn_input) AS nn_encoded",
        rows,
        schema,
        version,
        raw);
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    return ScoringQuery.of(schema, new Chain(version.network()), id, rows);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return Sql.of(
        "SELECT nn_row, nn_output, nn_shares FROM ({}) AS nn_rows CROSS APPLY {}.nn_attribute({}, nn_input)",
        rows,
        schema,
        version.id());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Routines.scoreTokens(schema, Sql.of("{}", model), texts);
  }
}
