package sqlgrad.model;

import sqlgrad.engine.Version;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Rows;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** What is stored of one version of a model: its shape, its training and its validation results. */
public final class StoredVersion {
  private final ModelStore store;
  private final Version version;

  StoredVersion(ModelStore store, Version version) {
    this.store = store;
    this.version = version;
  }

  /** Its row of {@code nn_model_version}. */
  public Rows card() {
    return rows(file("card.sql"));
  }

  public Rows layers() {
    return rows(file("layers.sql"));
  }

  /** Its epochs, with the steps taken in all. */
  public Rows history() {
    return rows(file("history.sql"));
  }

  /** The training {@code loss} at the {@code step} of each checkpoint. */
  public Rows losses() {
    return rows(file("losses.sql"));
  }

  /** Rows of {@code metric, value, baseline}, on the validation rows. */
  public Rows scores() {
    return rows(validated("scores.sql"));
  }

  /**
   * How many validation {@code examples} of each {@code actual} class got each {@code predicted}.
   */
  public Rows confusion() {
    require(version.task() == Task.CLASSIFY, "is not a classifier.");
    return rows(
        validated("")
            .reading("score/confusion.sql")
            .code("decided", "${model/version/decided.sql}")
            .with("source", "the validation rows")
            .with("split", "validation"));
  }

  /** As {@link Model#thresholds}, on the validation rows, with the {@code false_positive_rate}. */
  public Rows thresholds() {
    return rows(
        ofTwoClasses("thresholds.sql")
            .code(
                "thresholds", "${model/version/met_scores.sql}",
                "counts", "${train/decisions/stored_counts.sql}"));
  }

  /** The mean probability that was {@code predicted}, and the share {@code observed}, by tenths. */
  public Rows calibration() {
    return rows(ofTwoClasses("calibration.sql"));
  }

  /**
   * How many validation {@code examples} had about each {@code actual} and {@code predicted} value.
   */
  public Rows predictions() {
    require(version.task() == Task.REGRESS, "is not a regressor.");
    return rows(validated("predictions.sql"));
  }

  /** A run that is resumed has its parent's results until it has finished. */
  boolean isValidated() {
    return !card().only().text("state").equals("unfinished")
        && !rows(file("")
                .holding(
                    "SELECT DISTINCT version FROM ${schema}.nn_version_score WHERE version = ${version}"))
            .isEmpty();
  }

  private Template ofTwoClasses(String name) {
    require(store.labels(version).size() == 2, "is not a classifier of two classes.");
    return validated(name);
  }

  private Template validated(String name) {
    require(
        isValidated(),
        "has no validation results. It is unfinished, or was imported, or held no rows out.");
    return file(name);
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new SqlgradException("model \"" + version.model() + "\" " + otherwise);
    }
  }

  private Template file(String name) {
    return store.template("model/version/" + name).orElse(new VersionValues(store, version));
  }

  private Rows rows(Template query) {
    return store.snapshot(query.sql());
  }
}
