package sqlgrad.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sqlgrad.onnx.OnnxModel;
import sqlgrad.sql.UsageException;

/** How a feed-forward network in an ONNX file is to become a model. */
public final class OnnxImport {
  private final Sqlgrad db;
  private final Path file;
  private @Nullable String name;
  private List<String> features = List.of();
  private List<String> labels = List.of();
  private @Nullable String target;
  private boolean replace;

  OnnxImport(Sqlgrad db, Path file) {
    this.db = db;
    this.file = file;
  }

  /** Whether a file is named as one of ONNX. */
  public static boolean names(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".onnx");
  }

  /** The model's name. By default it is the file's. */
  public OnnxImport as(@Nullable String name) {
    this.name = name;
    return this;
  }

  /** A column for each input, in order; or one column of vectors. */
  public OnnxImport features(List<String> columns) {
    features = List.copyOf(columns);
    return this;
  }

  /** The classes, in the order of the outputs. */
  public OnnxImport labels(List<String> classes) {
    labels = List.copyOf(classes);
    return this;
  }

  /** The column that it predicts, for evaluating it and training it further. */
  public OnnxImport target(@Nullable String column) {
    target = column;
    return this;
  }

  public OnnxImport replace(boolean replace) {
    this.replace = replace;
    return this;
  }

  public Model run() {
    String model =
        name != null ? name : String.valueOf(file.getFileName()).replaceFirst("(?i)\\.onnx$", "");
    UsageException.unless(!model.isBlank(), "a model needs a name.");
    db.storeComputed(
        file,
        calculator -> new OnnxModel(file, features, labels, target, calculator),
        model,
        replace);
    return db.model(model);
  }
}
