package sqlgrad.engine.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Runs a network through the installed routines. */
record PostgresInference(Template files, Syntax syntax) implements Inference {
  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    Sql outputs =
        call(inTraining ? "nn_apply_checkpoint" : "nn_apply", version.id(), examples.toString());
    return Inference.applied(files, syntax, outputs, positive);
  }

  /** A row at a time, as a view does, so that the scan can be parallel. */
  @Override
  public Sql score(Version version, Template records, @Nullable Integer positive) {
    return version.network().isLanguageModel()
        ? Inference.super.score(version, records, positive)
        : Inference.applied(
            files, syntax, records.value("engine/postgres/score_rows.sql"), positive);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Cells cells) {
    // With its folds, an encoder may be too large to be read again for each row.
    return onRows(Encoders.reading(files, "(SELECT %s FROM nn_encoder)"), version, rows, cells)
        .code("fold", "fold")
        .value("engine/postgres/encode.sql");
  }

  @Override
  public Sql locate(Sql version, Sql rows, Cells cells) {
    return onRows(Encoders.reading(files, "nn_encoder.%s"), version, rows, cells)
        .value("engine/postgres/locate.sql");
  }

  private static Template onRows(Template files, Sql version, Sql rows, Cells cells) {
    return cells.fill(files).with("version", version).with("rows", rows);
  }

  @Override
  public Sql answer(Version version, Sql relation, Cells cells, Use use) {
    return Inference.answering(
        files.reading("engine/postgres/answer.sql"), version, relation, cells);
  }

  @Override
  public Sql embed(Version version, Sql answered, Cells cells) {
    return Sql.of(
        "{},\n{}",
        answered,
        Inference.answering(
            files.reading("engine/postgres/embedded.sql"), version, Sql.EMPTY, cells));
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return call("nn_attribute", version.id(), rows.toString());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return files.with("model", model).with("rows", texts).value("engine/postgres/score_tokens.sql");
  }

  private Sql call(String function, Object... arguments) {
    return Sql.of(
        "SELECT * FROM {}({})",
        Sql.qualified(files.value("schema"), function),
        Sql.join(", ", List.of(arguments)));
  }
}
