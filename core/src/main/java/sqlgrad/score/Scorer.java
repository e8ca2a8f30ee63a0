package sqlgrad.score;

import java.util.Optional;
import sqlgrad.encode.SourceReader;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** A published version, and the source that it is to read. */
public record Scorer(Engine engine, Version version, Source source) {
  ModelStore store() {
    return new ModelStore(engine);
  }

  SourceReader reader() {
    return new VersionValues(store(), version).reader(source);
  }

  /** A file of shared SQL, in which the source's usable rows are the {@code records}. */
  public Template template(String path) {
    return engine
        .template(path)
        .code("records", "${encode/scored_records.sql}", "usable_rows", "${records}")
        .orElse(new VersionValues(store(), version))
        .orElse(reader());
  }

  /** The id of its positive class. */
  Optional<Integer> positive() {
    return Optional.ofNullable((String) version.row().get("positive"))
        .map(label -> store().labels(version).indexOf(label));
  }

  /** As {@link sqlgrad.engine.Inference#apply}, for the source's examples. */
  Sql scores() {
    return engine.inference().score(version, template(""), positive().orElse(null));
  }

  /** The same with the class that is {@code decided} on for each. */
  public Sql decisions() {
    return template("score/decided.sql").with("scores", scores()).sql();
  }
}
