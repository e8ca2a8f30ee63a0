package sqlgrad.engine.sqlserver;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Runs a network through the installed routines. */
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
                .with("positive", positive));
    return Sql.of("SELECT * FROM {}", scores);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Cells cells) {
    return Sql.of(
        "SELECT nn_rows.*, nn_input FROM ({}) AS nn_rows\nCROSS APPLY (SELECT TOP (1) {}.nn_inputs({},\n  {},\n  {},\n  {}, fold) AS nn_input) AS nn_encoded",
        rows,
        schema,
        version,
        cells.numbers(),
        cells.texts(),
        cells.elements());
  }

  @Override
  public Sql locate(Sql version, Sql rows, Cells cells) {
    return Sql.of(
        "SELECT nn_rows.*, nn_raw, nn_cell FROM ({}) AS nn_rows\nCROSS APPLY {}.nn_locate({},\n  {},\n  {})",
        rows,
        schema,
        version,
        cells.numbers(),
        cells.texts());
  }

  @Override
  public Sql answer(Version version, Sql relation, Cells cells, Use use) {
    return Inference.answering(files.own("answer.sql"), version, relation, cells);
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
