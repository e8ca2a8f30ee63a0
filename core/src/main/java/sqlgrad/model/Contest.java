package sqlgrad.model;

import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Trainer;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * The published model against its replacement, on the same held-out rows.
 *
 * @param split where the replacement has them staged
 * @param records how many of them have a label or text
 * @param toBeat the published model's cost
 */
record Contest(String split, long records, double toBeat) {
  static Contest between(
      Stored holder, Stored challenger, String split, Source heldOut, @Nullable String text) {
    if (!Stream.of("task", "target_column", "tokenizer")
        .allMatch(
            column -> Objects.equals(holder.row().get(column), challenger.row().get(column)))) {
      throw new SqlgradException(
          "--only-if-better cannot compare models of different targets, tasks or tokenisers. Use --replace.");
    }
    Engine engine = holder.engine();
    Encoding.Fitted encoding = holder.encoding(text);
    Records records = Records.toScore(engine, heldOut, encoding.encoding());
    Sql examples = encoding.examples(engine, heldOut, records.relation());
    return new Contest(split, records.count(), cost(holder, examples, records.count()));
  }

  /** Whether the weights that were set aside win. */
  boolean isWonBy(Stored challenger, Trainer trainer, Listener listener) {
    double cost = cost(challenger, trainer.examples(split), records);
    listener.notice(
        String.format(
            Locale.ROOT,
            "On the same %,d %s rows the new model's %s is %.5g and the old one's %.5g, so the old one %s.",
            records,
            split,
            challenger.task() == Task.REGRESS ? "RMSE" : "loss",
            cost,
            toBeat,
            cost < toBeat ? "is replaced" : "stays"));
    return cost < toBeat;
  }

  private static double cost(Stored model, Sql examples, long records) {
    Engine engine = model.engine();
    Sql query =
        engine
            .template(Contest.class, "cost.sql")
            .with("scored", engine.inference().apply(model.version(), false, examples, null))
            .with("task", model.task())
            .with("scale", model.task() == Task.REGRESS ? model.target().scale() : 1.0)
            .with("records", records)
            .with("most", Limit.VOCABULARY.most())
            .sql();
    return engine.database().row(query).number("cost");
  }
}
