package sqlgrad.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.data.Columns;
import sqlgrad.data.Encoding;
import sqlgrad.data.Feature;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Target;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.engine.Column;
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
 * @param keepsBest whether the best validation epoch is published, and not the last
 */
record Preparation(Version version, Trainer trainer, List<String> scored, boolean keepsBest) {
  private static final int MANY_FEATURES = 200;

  /** Everything between a source and the first step. Run it as one transaction. */
  static Preparation of(Engine engine, String model, Source given, Options options) {
    var store = new Store(engine);
    Encoding encoding = encoding(engine, given, options);
    Source source =
        encoding.distinct(
            engine, given, options.splitBy == null ? null : given.column(options.splitBy));
    Column recency = options.splitBy == null ? null : source.column(options.splitBy);
    Records records = Records.toTrain(engine, source, encoding, options.shuffle, recency);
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
      records.holdOut(engine, heldOut, options.seed, recency != null);
      scored.add("validation");
    }

    int id = store.nextId();
    List<String> warnings = new ArrayList<>();
    Encoding.Fitted fitted = encoding.fit(engine, source, records, id, warnings::add);
    var task = (Task) requireNonNull(fitted.settings().get("task"));
    int labels = (int) count(engine, store.rows("nn_version_label", id));
    if (options.target != null) {
      options.listener.planned(
          task,
          labels,
          engine
              .database()
              .rows(engine.template(Preparation.class, "plan.sql").with("version", id).sql()));
    }
    warnings.forEach(options.listener::notice);
    boolean wide =
        fitted instanceof Columns.Encoded table
            ? table.features().stream().mapToInt(Feature::width).sum() > MANY_FEATURES
            : task != Task.LANGUAGE;
    var defaults = new Defaults(options, task, wide);
    Network network = defaults.network(fitted.inputs(), labels);
    Limit.PARAMETERS.check(new Chain(network).parameters(), "model \"" + model + "\"");

    Sql examples = fitted.examples(engine, source, records.relation());
    Sql countable = task == Task.LANGUAGE ? Sql.of("({})", examples) : records.relation();
    long training =
        count(engine, Sql.of("SELECT 1 FROM {} AS examples WHERE split = 'train'", countable));
    if (options.test != null) {
      Source test = Source.open(engine, options.test, options.files);
      Sql tested = Records.toScore(engine, test, fitted.encoding()).relation();
      fitted.verify(engine, test, tested);
      examples = Sql.of("({})\nUNION ALL\n({})", examples, fitted.examples(engine, test, tested));
      scored.add("test");
    }

    var version = new Version(id, model, network, defaults.recipe(training), training);
    store.create(version, fitted.settings());
    Sql dealt =
        engine.shared("deal.sql").with("examples", examples).with("seed", options.seed).sql();
    return new Preparation(
        version, engine.stage(version, dealt), scored, encoding instanceof Columns);
  }

  private static Encoding encoding(Engine engine, Source source, Options options) {
    if (options.text != null) {
      int context = requireNonNullElse(options.context, Defaults.CONTEXT);
      Column text = source.column(options.text);
      Tokens.Kind kind =
          options.tokenizer != null ? options.tokenizer : Tokens.Kind.suiting(engine, source, text);
      if (options.tokenizer == null && kind != Tokens.Kind.SQL) {
        options.listener.notice("The text does not look like SQL, so it is cut into words.");
      }
      return new Tokens(
          text.name(),
          kind == Tokens.Kind.SQL && options.keepLiterals ? Tokens.Kind.SQL_LITERALS : kind,
          context,
          options.minCount);
    }
    Target target =
        Target.of(engine, source, requireNonNull(options.target), options.task, options.positive);
    return Columns.of(source, target, options.features, options.excluded);
  }

  private static long count(Engine engine, Sql query) {
    return engine
        .database()
        .row(Sql.of("SELECT count(*) AS n FROM ({}) AS counted", query))
        .count("n");
  }
}
