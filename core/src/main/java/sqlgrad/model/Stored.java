package sqlgrad.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Columns;
import sqlgrad.data.Encoding;
import sqlgrad.data.Feature;
import sqlgrad.data.Target;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.data.Vectors;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** A stored version, with its row of {@code nn_version}. */
record Stored(Engine engine, Version version, Row row) {
  static Stored of(Engine engine, Row row) {
    return new Stored(engine, new Store(engine).read(row), row);
  }

  /** The version that a name points to. */
  static Stored published(Engine engine, String name) {
    var store = new Store(engine);
    Optional<Row> row = store.published(name);
    if (row.isEmpty()) {
      throw store.unfinished(name).isEmpty()
          ? missing(name)
          : new SqlgradException(
              "model \""
                  + name
                  + "\" has not finished training. If it was interrupted, use train --resume.");
    }
    return of(engine, row.get());
  }

  static SqlgradException missing(String name) {
    return new SqlgradException("there is no model \"" + name + "\".");
  }

  Task task() {
    return row.constant("task", Task.class);
  }

  Target target() {
    if (task() == Task.LANGUAGE) {
      throw new SqlgradException(
          "model \"" + version.model() + "\" is a language model. Use next or generate.");
    } else if (row.get("target_column") == null) {
      throw new SqlgradException(
          "model \"" + version.model() + "\" has not been trained, so it knows no columns.");
    }
    return Target.of(row);
  }

  Tokens.Kind tokenizer() {
    if (task() != Task.LANGUAGE) {
      throw new SqlgradException("model \"" + version.model() + "\" is not a language model");
    }
    return row.constant("tokenizer", Tokens.Kind.class);
  }

  /** Its classes or tokens, in the order of the network's outputs. */
  List<String> labels() {
    Sql query = Sql.of("{} ORDER BY id", new Store(engine).rows("nn_version_label", version.id()));
    return engine.keeper().database().rows(query).stream()
        .map(label -> label.text("label"))
        .toList();
  }

  List<Feature> features() {
    return Feature.read(engine, version.id());
  }

  /**
   * {@code text} names the column for a language model to read, if not the one it was trained on.
   */
  Encoding.Fitted encoding(@Nullable String text) {
    int inputs = version.network().inputs();
    if (task() == Task.LANGUAGE) {
      String column = text == null ? row.text("input_column") : text;
      return new Tokens.Windows(
          new Tokens(column, tokenizer(), inputs, version.network().takesSequences(), null),
          version.id());
    }
    return row.get("input_column") == null
        ? new Columns.Encoded(features(), target(), version.id(), inputs)
        : new Vectors.Scaled(
            new Vectors(row.text("input_column"), target()),
            version.id(),
            inputs,
            row.number("input_scale"));
  }
}
