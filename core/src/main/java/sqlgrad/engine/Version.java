package sqlgrad.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.option.Task;
import sqlgrad.nn.Network;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** One training of a model, with its row of {@code nn_version}. */
public record Version(Row row, Network network) {
  /** The SQL types that a label comes back in. */
  public enum LabelType {
    VARCHAR,
    BIGINT,
    FLOAT8,
    BOOLEAN
  }

  public int id() {
    return row.integer("version");
  }

  public String model() {
    return row.text("model");
  }

  public Task task() {
    return row.constant("task", Task.class);
  }

  public LabelType labelType() {
    return row.constant("target_type", LabelType.class);
  }

  /** This version, reading another column than the one that it was trained on. */
  public Version reading(String column) {
    return with("input_column", column);
  }

  /** This version, judged by another column than the one that it was trained on. */
  public Version predicting(String column) {
    return with("target_column", column);
  }

  public boolean isImported() {
    return "onnx".equals(row.get("weights_from"));
  }

  private Version with(String field, String column) {
    List<@Nullable Object> values = new ArrayList<>(row.values());
    values.set(row.columns().indexOf(field), column);
    return new Version(new Row(row.columns(), values), network);
  }

  /** Whether its outputs stand for classes or tokens. */
  public boolean hasLabels() {
    return task() == Task.CLASSIFY || task() == Task.LANGUAGE;
  }

  /** Whether it scores the rows of a table. */
  public boolean knowsColumns() {
    return task() == Task.ANOMALY || row.get("target_column") != null || isImported();
  }

  public Version requireHiddenLayer() {
    if (network.layers().stream().noneMatch(layer -> layer.number() == 2)) {
      throw new SqlgradException("model \"" + model() + "\" has no hidden layer.");
    }
    return this;
  }

  /** Fails unless it predicts a column. */
  public Version requireTarget() {
    if (task() == Task.ANOMALY) {
      throw new SqlgradException(
          "model \"" + model() + "\" has no target to be judged by. Use predict or drift.");
    }
    return requireColumns();
  }

  /** Fails unless it scores the rows of a table. */
  public Version requireColumns() {
    if (task() == Task.LANGUAGE) {
      throw new SqlgradException(
          "model \"" + model() + "\" is a language model. Use next or generate.");
    } else if (!knowsColumns()) {
      throw new SqlgradException(
          "model \"" + model() + "\" has not been trained, so it knows no columns.");
    }
    return this;
  }
}
