package sqlgrad.engine.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.Encoder;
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
    Sql outputs = call("nn_apply", version.id(), inTraining, examples.toString());
    return Inference.applied(files, syntax, outputs, positive);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Cells cells) {
    return onRows("encode.sql", version, rows, cells);
  }

  @Override
  public Sql locate(Sql version, Sql rows, Cells cells) {
    return onRows("locate.sql", version, rows, cells);
  }

  private Sql onRows(String file, Sql version, Sql rows, Cells cells) {
    return cells
        .fill(encoding(files))
        .code("fold", "fold")
        .with("version", version)
        .with("rows", rows)
        .value("engine/postgres/" + file);
  }

  /** Adds what {@code row_inputs.sql} needs. */
  static Template encoding(Template files) {
    return Encoder.fill(files, "nn_texts[f.place]", "%s[%s]");
  }

  @Override
  public Sql answer(Version version, Sql relation, Cells cells) {
    return Inference.answering(
        files.reading("engine/postgres/answer.sql"), version, relation, cells);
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
