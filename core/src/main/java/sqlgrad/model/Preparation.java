package sqlgrad.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * An unfinished version, with its examples staged.
 *
 * @param scored the splits to score after each epoch
 * @param contest what it must win to be published, if anything
 */
record Preparation(
    Version version, Trainer trainer, List<String> scored, @Nullable Contest contest) {
  /** Everything between a source and the first step. Run it as one transaction. */
  static Preparation of(Engine engine, String model, Start start, Source given, Options options) {
    Encoding encoding = start.encoding(given);
    Source source =
        encoding.distinct(
            engine, given, options.splitBy == null ? null : given.column(options.splitBy));
    Column recency = options.splitBy == null ? null : source.column(options.splitBy);
    Records records = Records.toTrain(engine, source, encoding, options.shuffle(), recency);
    if (records.skipped() > 0) {
      options.listener.notice(
          "Skipped " + records.skipped() + " rows without " + encoding.need() + ".");
    }

    List<String> scored = new ArrayList<>();
    long heldOut = Defaults.heldOut(options, records.count());
    if (heldOut == records.count()) {
      throw new SqlgradException(
          "--validation leaves no row of " + source.title() + " to train on.");
    } else if (heldOut > 0) {
      records.holdOut(engine, heldOut, options.seed(), recency != null);
      scored.add("validation");
    }

    Encoding.Fitted fitted = start.fitted(encoding, source, records);
    Sql examples = fitted.examples(engine, source, records.relation());
    Sql countable = fitted.task() == Task.LANGUAGE ? Sql.of("({})", examples) : records.relation();
    Version version =
        start.version(
            fitted,
            engine
                .database()
                .count(
                    Sql.of("SELECT split FROM {} AS examples WHERE split = 'train'", countable)));

    Source test = options.test == null ? null : Source.open(engine, options.test, options.files);
    if (test != null) {
      Sql tested = Records.toScore(engine, test, fitted.encoding()).relation();
      fitted.verify(engine, test, tested);
      examples = Sql.of("({})\nUNION ALL\n({})", examples, fitted.examples(engine, test, tested));
      scored.add("test");
    }
    var store = new Store(engine);
    store.update(version.id(), remembered(options, given, test));

    Contest contest = null;
    if (options.onlyIfBetter && store.published(model).isPresent()) {
      if (scored.isEmpty()) {
        throw new SqlgradException(
            "--only-if-better needs held-out rows. Give --validation or --test.");
      }
      contest =
          Contest.between(
              Stored.published(engine, model),
              Stored.of(engine, store.row(version.id())),
              scored.get(scored.size() - 1),
              test != null ? test : records.heldOut(engine, source, encoding),
              options.text);
    }
    Sql dealt =
        engine.shared("deal.sql").with("examples", examples).with("seed", options.seed()).sql();
    if (version.network().takesSequences()) {
      dealt =
          engine
              .shared("pack.sql")
              .with("dealt", dealt)
              .with("batch", version.recipe().batch())
              .sql();
    }
    return new Preparation(version, engine.stage(version, dealt), scored, contest);
  }

  /** What a later run needs in order to stage the same examples, and to end the same way. */
  private static Map<String, @Nullable Object> remembered(
      Options options, Source source, @Nullable Source test) {
    Map<String, @Nullable Object> columns = new HashMap<>();
    columns.put("source", options.source == null ? null : source.address());
    columns.put("test_source", test == null ? null : test.address());
    columns.put("validation", options.validation);
    columns.put("split_by", options.splitBy);
    columns.put("step_limit", options.steps);
    columns.put("only_if_better", options.onlyIfBetter);
    return columns;
  }
}
