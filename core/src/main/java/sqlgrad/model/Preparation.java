package sqlgrad.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Tokens;
import sqlgrad.data.Vectors;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Store;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * A new version at step 0, with its examples staged.
 *
 * @param scored the splits to score after each epoch
 */
record Preparation(Version version, Trainer trainer, List<String> scored) {
  /** Everything between a source and the first step. Run it as one transaction. */
  static Preparation of(Engine engine, String model, Source source, Options options) {
    var defaults = new Defaults(options);
    var store = new Store(engine);
    Encoding encoding =
        options.text == null
            ? Vectors.of(source, options.features, requireNonNull(options.target))
            : new Tokens(
                source.column(options.text).name(),
                options.keepLiterals,
                defaults.context(),
                options.minCount);

    Records records = Records.toTrain(engine, source, encoding, options.shuffle);
    if (records.skipped() > 0) {
      options.listener.notice(
          "Skipped " + records.skipped() + " rows without " + encoding.need() + ".");
    }
    List<String> scored = new ArrayList<>();
    long heldOut = defaults.heldOut(records.count());
    if (heldOut == records.count()) {
      throw new SqlgradException(
          "--validation leaves no row of " + source.title() + " to train on.");
    } else if (heldOut > 0) {
      records.holdOut(engine, heldOut, options.seed);
      scored.add("validation");
    }

    int id = store.nextId();
    Encoding.Fitted fitted = encoding.fit(engine, source, records.relation(), id);
    Network network =
        defaults.network(fitted.inputs(), (int) count(engine, store.rows("nn_version_label", id)));
    Limit.PARAMETERS.check(new Chain(network).parameters(), "model \"" + model + "\"");

    Sql examples = fitted.examples(engine, records.relation());
    long training =
        count(engine, Sql.of("SELECT 1 FROM ({}) AS examples WHERE split = 'train'", examples));
    if (options.test != null) {
      Records test = Records.toScore(engine, Source.open(engine, options.test), fitted);
      examples =
          Sql.of("({})\nUNION ALL\n({})", examples, fitted.examples(engine, test.relation()));
      scored.add("test");
    }

    var version = new Version(id, model, network, defaults.recipe(training), training);
    store.create(version, fitted.settings());
    Sql dealt =
        engine.shared("deal.sql").with("examples", examples).with("seed", options.seed).sql();
    return new Preparation(version, engine.stage(version, dealt), scored);
  }

  private static long count(Engine engine, Sql query) {
    return engine
        .database()
        .row(Sql.of("SELECT count(*) AS n FROM ({}) AS counted", query))
        .count("n");
  }
}
