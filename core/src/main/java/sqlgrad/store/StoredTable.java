package sqlgrad.store;

import static sqlgrad.store.Field.Type.BIGINT;
import static sqlgrad.store.Field.Type.BOOLEAN;
import static sqlgrad.store.Field.Type.DOUBLE;
import static sqlgrad.store.Field.Type.FLOATS;
import static sqlgrad.store.Field.Type.INTEGER;
import static sqlgrad.store.Field.Type.INTEGERS;
import static sqlgrad.store.Field.Type.TEXT;
import static sqlgrad.store.Field.Type.TEXTS;
import static sqlgrad.store.Field.Type.TIMESTAMP;
import static sqlgrad.store.Field.added;
import static sqlgrad.store.Field.dropped;
import static sqlgrad.store.Field.optional;
import static sqlgrad.store.Field.required;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import sqlgrad.engine.Script;
import sqlgrad.sql.Sql;

/**
 * The stored tables, in every format. Training fills a version. A model's name points to the
 * version that answers for it, and one that it does not point to is unfinished.
 */
public enum StoredTable {
  /** The version is NULL until the first is published. The previous one is kept for a rollback. */
  NAME("model", true, required(TEXT, "model"), optional(INTEGER, "version previous")),

  VERSION(
      "version",
      true,
      required(INTEGER, "version"),
      required(TEXT, "model"),
      // The version with which its layers and its encoding began.
      required(INTEGER, "origin"),
      required(TIMESTAMP, "created_at"),
      // How a row becomes an example. A regressor learns (target - center) / scale.
      required(TEXT, "task"),
      optional(TEXT, "input_column"),
      optional(DOUBLE, "input_scale"),
      optional(TEXT, "target_column target_type"),
      optional(DOUBLE, "target_center target_scale"),
      optional(TEXT, "positive tokenizer"),
      optional(DOUBLE, "audit_threshold"),
      required(TEXT, "loss"),
      // Its schedule, its checkpoint's position, and where the schedule began.
      required(INTEGER, "epochs"),
      required(BIGINT, "examples steps prior_steps"),
      required(INTEGER, "prior_epochs"),
      // The epoch whose weights it has, if not the last.
      optional(INTEGER, "kept_epoch"),
      added(2, TEXT, "encoding"),
      added(2, BIGINT, "batches signature"),
      added(2, DOUBLE, "target_mean"),
      // The scale that it trained with, if target_scale has since been matched to the total.
      added(2, DOUBLE, "training_scale"),
      // The class with this id is predicted from this probability on. Without a class, a higher
      // score is unusual.
      added(2, DOUBLE, "threshold"),
      added(2, INTEGER, "threshold_class"),
      // An interval's reach is scaled by a factor for each band of predictions.
      added(2, FLOATS, "band_starts low_factors high_factors"),
      // "onnx" or "hand", if training did not start them. Its inputs and targets are then never
      // rescaled.
      added(2, TEXT, "weights_from"),
      // How likely a statement is to have a shape that training did not see.
      added(2, DOUBLE, "novelty"),
      // Of the run that trains it: the version that it goes on from, and what it is judged on.
      added(2, INTEGER, "parent"),
      added(2, BIGINT, "held_out compared_rows"),
      added(2, DOUBLE, "baseline_loss compared_loss"),
      dropped(2, TEXT, "optimizer schedule source test_source split_by"),
      dropped(2, DOUBLE, "lr weight_decay validation"),
      dropped(2, INTEGER, "batch min_count"),
      dropped(2, BIGINT, "seed step_limit"),
      dropped(2, BOOLEAN, "shuffle only_if_better")),

  /** An option's value is at place 0. A list has NULL there, and its elements from place 1. */
  VERSION_OPTION(
      "version name place",
      true,
      required(INTEGER, "version"),
      required(TEXT, "name"),
      required(INTEGER, "place"),
      optional(TEXT, "value")),

  /** A row for each of a layer's sizes, such as its inputs and its units. */
  VERSION_LAYER(
      "version layer dimension",
      false,
      required(INTEGER, "version layer"),
      required(TEXT, "kind"),
      added(2, TEXT, "dimension"),
      added(2, INTEGER, "size"),
      dropped(2, INTEGER, "inputs units tokens heads head_width hidden")),

  /** What each output stands for: a class, or a token. */
  VERSION_LABEL(
      "version id",
      false,
      required(INTEGER, "version id"),
      required(TEXT, "label"),
      required(BIGINT, "freq")),

  /** A digest of the shape of each text that a language model was given. */
  VERSION_SHAPE("version shape", false, required(INTEGER, "version"), required(TEXT, "shape")),

  /** Who ran those statements. Without a rate and a threshold, a user has the version's. */
  VERSION_USER(
      "version user_digest",
      false,
      required(INTEGER, "version"),
      required(TEXT, "user_digest"),
      optional(DOUBLE, "novelty threshold"),
      // How likely their statement is to do something to a table for the first time.
      optional(DOUBLE, "roaming")),

  /** A digest of each user, kind of statement and table that came together. */
  VERSION_ACCESS("version access", false, required(INTEGER, "version"), required(TEXT, "access")),

  /**
   * What became of each column. A row's features are first read as one array of raw numbers, where
   * this one has {@code width} places from {@code first} on. A category is its place in the list.
   */
  VERSION_FEATURE(
      "version feature",
      false,
      required(INTEGER, "version feature"),
      required(TEXT, "column_name kind reason"),
      required(INTEGER, "first width"),
      optional(TEXTS, "categories"),
      // What each category is in any case or form; and point, comma, boolean, dmy or mdy.
      added(2, TEXTS, "folded"),
      added(2, TEXT, "spelling"),
      // With a salt, values are known only by their digests. The first column of text has the
      // vocabulary of them all, as a lookup table from a piece's digest to its id.
      added(2, BIGINT, "salt"),
      added(2, INTEGERS, "pieces")),

  /**
   * Input j of the network goes from low to high as its raw number goes from start to stop. If
   * those are equal, it is high only at that number. It is blank where the number is missing. Its
   * typical value is its mean in training, from which explanations start.
   *
   * <p>Its role is bin, trend, category, missing, element, linear or statistic. A target statistic
   * reads the gap that its entries have for a key: see {@code encode/lookup}.
   */
  VERSION_INPUT(
      "version j",
      false,
      required(INTEGER, "version j feature raw"),
      required(DOUBLE, "start stop low high blank typical"),
      added(2, TEXT, "role"),
      // The key is the raw number's cell, with that of another, or with its own salted digest.
      added(2, INTEGER, "statistic other_raw outcome"),
      added(2, BIGINT, "salt"),
      // Those of the folds exist only while a run stages its examples.
      added(2, INTEGERS, "entries fold_entries")),

  /** How many of a sample of the training rows fell into each bucket: see {@code score/drift}. */
  VERSION_HISTOGRAM(
      "version feature measure bucket",
      false,
      required(INTEGER, "version feature"),
      required(TEXT, "measure"),
      required(INTEGER, "bucket"),
      required(BIGINT, "n")),

  /** How many validation rows had each target, likeliest class and score; numbers are rounded. */
  VERSION_SCORE(
      "version target best score",
      false,
      required(INTEGER, "version target best"),
      required(DOUBLE, "score"),
      required(BIGINT, "n")),
  /** Row i of a tensor. The slot is "value" for the weights, and the others are the optimiser's. */
  VERSION_TENSOR("version layer parameter slot i", false, tensor()),

  VERSION_EPOCH(
      "version epoch",
      true,
      required(INTEGER, "version epoch"),
      required(BIGINT, "steps examples"),
      required(DOUBLE, "loss lr elapsed_ms"),
      optional(DOUBLE, "validation_loss validation_accuracy test_loss test_accuracy"),
      added(2, DOUBLE, "validation_auc validation_rmse test_auc test_rmse"),
      // That of always predicting the training rows' mean.
      added(2, DOUBLE, "validation_baseline_rmse test_baseline_rmse"),
      // By how many standard errors its loss is below that of a constant prediction.
      added(2, DOUBLE, "validation_z test_z"),
      // What its steps put through the database, where the engine counts that.
      optional(BIGINT, "table_rows buffer_hits buffer_reads temp_bytes")),

  /** The tensors of a version in training. They change often, so they are kept apart. */
  CHECKPOINT("version layer parameter slot i", false, tensor()),

  /** The mean loss from one checkpoint to the next, in the run that trained a version. */
  VERSION_LOSS(
      "version step",
      false,
      required(INTEGER, "version"),
      required(BIGINT, "step"),
      required(DOUBLE, "loss")),

  /** Texts that calibrate the audit when their version is published, and are then deleted. */
  HELD_OUT(
      "version shape",
      false,
      required(INTEGER, "version"),
      required(TEXT, "shape"),
      required(TEXTS, "tokens")),

  /** Shapes that an audit lets pass, and digests of each with the users who may run it. */
  ACCEPTED("model shape", true, required(TEXT, "model shape text")),

  /** Where a token has rows here, generation follows it only with those tokens. */
  FOLLOW("model after_token token", false, required(TEXT, "model after_token token")),

  /** The format of these tables, and a digest of the views and routines that are installed. */
  FORMAT("format", false, required(INTEGER, "format"), required(TEXT, "routines"));

  private final String key;
  private final boolean primary;

  @SuppressWarnings("ImmutableEnumChecker") // It cannot be changed.
  private final List<Field> fields;

  /** The key's columns put rows in order. Where it is primary, the database enforces it. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  StoredTable(String key, boolean primary, List<Field>... fields) {
    this.key = key;
    this.primary = primary;
    this.fields = Stream.of(fields).flatMap(List::stream).toList();
  }

  private static List<Field> tensor() {
    return Stream.of(
            required(INTEGER, "version layer"),
            required(TEXT, "parameter slot"),
            required(INTEGER, "i"),
            required(FLOATS, "elements"))
        .flatMap(List::stream)
        .toList();
  }

  /** The tables whose rows belong to a version, with {@code nn_version} itself last. */
  public static List<StoredTable> ofVersions() {
    return Stream.concat(EnumSet.range(VERSION_OPTION, HELD_OUT).stream(), Stream.of(VERSION))
        .toList();
  }

  /** The tables that make up a published model. */
  static List<StoredTable> exported() {
    return Stream.concat(
            EnumSet.range(VERSION, VERSION_EPOCH).stream(), Stream.of(ACCEPTED, FOLLOW))
        .toList();
  }

  public String sqlName() {
    return "nn_" + name().toLowerCase(Locale.ROOT);
  }

  /** Its name after a schema, which may be empty. */
  public Sql in(Sql schema) {
    return Sql.qualified(schema, sqlName());
  }

  public List<Field> fields() {
    return fields(Script.FORMAT);
  }

  public List<Field> fields(int format) {
    return fields.stream().filter(field -> field.isIn(format)).toList();
  }

  public List<Field> key() {
    return Stream.of(key.split(" "))
        .flatMap(name -> fields.stream().filter(field -> field.name().equals(name)))
        .toList();
  }

  public boolean holdsTensors() {
    return this == VERSION_TENSOR || this == CHECKPOINT;
  }

  /** Whether its rows belong to a model's name, and outlast its versions. */
  public boolean belongsToName() {
    return key.startsWith("model");
  }

  /** Its definition on an engine that has arrays. */
  Sql create(Sql schema) {
    List<Sql> parts = new ArrayList<>();
    fields()
        .forEach(
            field ->
                parts.add(
                    Sql.of(
                        "{} " + field.type().sql + (field.required() ? " NOT NULL" : ""),
                        field.sql())));
    if (primary) {
      parts.add(Sql.of("PRIMARY KEY ({})", Sql.join(", ", key(), Field::sql)));
    }
    return Sql.of("CREATE TABLE IF NOT EXISTS {} (\n  {}\n);", in(schema), Sql.join(",\n", parts));
  }
}
