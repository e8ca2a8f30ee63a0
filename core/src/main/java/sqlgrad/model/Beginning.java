package sqlgrad.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.data.Columns;
import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Target;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** A new model, whose encoding is fitted to the source. */
final class Beginning implements Start {
  private final Engine engine;
  private final Store store;
  private final String model;
  private final Options options;
  private final int id;

  Beginning(Engine engine, String model, Options options) {
    options.requireCoherent();
    this.engine = engine;
    this.store = new Store(engine);
    this.model = model;
    this.options = options;
    // The smallest network that these options allow, so that one too large is refused at once.
    Task task = options.text == null ? Task.REGRESS : Task.LANGUAGE;
    Network least =
        new Defaults(options, task, false, false).network(task == Task.LANGUAGE ? context() : 1, 1);

    requireRoom(least, requireNonNullElse(options.batch, 1));
    this.id = engine.nextVersion();
  }

  @Override
  public Encoding encoding(Source source) {
    if (options.text == null) {
      Target target =
          Target.of(engine, source, requireNonNull(options.target), options.task, options.positive);
      return Columns.of(engine, source, target, options.features, options.excluded);
    }
    Column text = source.column(options.text);
    Tokens.Kind kind =
        options.tokenizer != null ? options.tokenizer : Tokens.Kind.suiting(engine, source, text);
    if (options.tokenizer == null && kind != Tokens.Kind.SQL) {
      options.listener.notice("The text does not look like SQL, so it is cut into words.");
    }
    return new Tokens(
        text.name(),
        kind.keeping(options.keepLiterals),
        context(),
        options.isTransformer(),
        options.minCount);
  }

  @Override
  public Encoding.Fitted fitted(Encoding encoding, Source source, Records records) {
    List<String> warnings = new ArrayList<>();
    Encoding.Fitted fitted = encoding.fit(engine, source, records, id, warnings::add);
    if (fitted.task() != Task.LANGUAGE) {
      Sql plan = engine.template(Beginning.class, "plan.sql").with("version", id).sql();
      options.listener.planned(fitted.task(), labels(), engine.keeper().database().rows(plan));
    }
    warnings.forEach(options.listener::notice);
    return fitted;
  }

  @Override
  public Version version(Encoding.Fitted fitted, long examples) {
    var defaults = new Defaults(options, fitted.task(), fitted.isWide(), engine.isDistributed());
    var version =
        new Version(
            id,
            model,
            defaults.network(fitted.inputs(), labels()),
            defaults.recipe(examples),
            examples,
            0,
            0);
    requireRoom(version.network(), version.recipe().batch());
    store.create(version, fitted.settings());
    return version;
  }

  private void requireRoom(Network network, int batch) {
    Limit.PARAMETERS.check(new Chain(network).parameters(), "model \"" + model + "\"");
    SqlgradException.raiseIf(engine.objectionToTraining(network));
    Start.requireRoom(engine, network, batch);
  }

  private int context() {
    return Defaults.context(options);
  }

  private int labels() {
    return (int) engine.keeper().database().count(store.rows("nn_version_label", id));
  }
}
