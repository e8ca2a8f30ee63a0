package sqlgrad.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.SourceReader;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.load.Source;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.sql.UsageException;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** Sends the statements of phases for one version, and remembers what they have named. */
final class PhaseRunner {
  private final Engine engine;
  private final ModelStore store;
  private final int id;
  private final Progress progress;
  private final Map<String, Sql> results = new HashMap<>();
  private VersionValues values;
  private @Nullable Source source;
  private boolean sourceIsTest;
  private @Nullable Trainer trainer;

  PhaseRunner(Engine engine, int version, Progress progress) {
    this.engine = engine;
    this.store = new ModelStore(engine);
    this.id = version;
    this.progress = progress;
    this.values = new VersionValues(store, version);
  }

  /** Returns false if one of them discarded the version. */
  boolean run(Phase... phases) {
    reload();
    return Stream.of(phases).allMatch(phase -> take(phase.steps()));
  }

  void reload() {
    values = new VersionValues(store, id);
  }

  /** The version as it is now. */
  VersionValues values() {
    return values;
  }

  void read(Source rows, boolean isTest) {
    source = rows;
    sourceIsTest = isTest;
    results.remove("source");
  }

  Trainer stage(Plan plan) {
    trainer = engine.stage(plan, files(engine).value("ordered_examples"));
    return trainer;
  }

  /** The one row of a query on the stored tables. */
  Row row(String query) {
    return store.rows(files(store.engine()).fill(query)).only();
  }

  boolean take(Step step) {
    Template onRows = files(engine);
    Template onStore = files(store.engine());
    switch (step.kind()) {
      case WHEN -> {
        return !holds(step.code()) || take(step.steps());
      }
      case SCRATCH -> name(step, engine.scratch(step.file(onRows)));
      case SUMMARY -> name(step, engine.storage().summarise(step.file(onRows)));
      case RESULT -> name(step, Sql.of("(\n  {}\n)", engine.storage().receive(step.sql(onRows))));
      case DEFINE -> name(step, step.sql(onRows));
      case UPDATE, DISCARD -> {
        store.execute(step.sql(onStore));
        reload();
      }
      case ERROR -> {
        for (String message : messages(step.sql(onStore))) {
          throw new SqlgradException(message);
        }
      }
      case USAGE -> {
        for (String message : messages(step.sql(onStore))) {
          throw new UsageException(message);
        }
      }
      case NOTICE -> messages(step.sql(onStore)).forEach(progress::notice);
      case SHOW -> progress.planned(store.rows(step.sql(onStore)));
    }
    return step.kind() != Step.Kind.DISCARD;
  }

  private boolean take(List<Step> steps) {
    return steps.stream().allMatch(this::take);
  }

  private void name(Step step, Object result) {
    results.put(step.name(), Sql.of("{}", result));
  }

  private boolean holds(String condition) {
    return condition.isEmpty()
        || row("SELECT CASE WHEN " + condition + " THEN 1 ELSE 0 END AS holds").count("holds") == 1;
  }

  private List<String> messages(Sql query) {
    return store.rows(query).stream()
        .map(row -> (String) row.get("message"))
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  private Template files(Engine reader) {
    return Placeholders.fill(reader.files(), store.engine().syntax(), engine.capabilities())
        .orElse((name, files) -> results.get(name))
        .orElse(values)
        .orElse(this::scores)
        .orElse(
            (name, files) -> reader(values, Objects.requireNonNull(source, name)).of(name, files));
  }

  private @Nullable Sql scores(String name, Template files) {
    return switch (name) {
      case "checkpoint_scores", "kept_scores" ->
          engine
              .inference()
              .apply(
                  values.version(),
                  name.equals("checkpoint_scores"),
                  Objects.requireNonNull(trainer).examples(files.value("split").toString()),
                  null);
      case "published_scores" -> {
        VersionValues published = published();
        Template its =
            files.with(reader(published, Objects.requireNonNull(source))).with(published);
        yield engine
            .inference()
            .apply(published.version(), false, its.value("record_examples"), null);
      }
      case "scored_tokens" ->
          engine
              .inference()
              .scoreTokens(
                  values.version().model(),
                  files.fill("SELECT * FROM ${held_out_texts} AS held_out"));
      case "tensors" -> Sql.of("{}", store.engine().tensors());
      default -> null;
    };
  }

  private SourceReader reader(VersionValues version, Source rows) {
    SourceReader reader = version.reader(rows);
    if (values.isSet(Option.ONLY_IF_BETTER) && store.isPublished(values.version().model())) {
      reader = reader.carrying(published().reader(rows).used());
    }
    return sourceIsTest
        ? reader
        : reader.toTrain(values.isSet(Option.NO_SHUFFLE), values.option(Option.SPLIT_BY));
  }

  private VersionValues published() {
    return new VersionValues(store, store.published(values.version().model()).id());
  }
}
