package sqlgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Model;
import sqlgrad.model.OnnxImport;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.UsageException;

@Command(
    name = "import",
    description = "Store a model that was exported from any engine, or a network in ONNX.",
    footer = {
      "  sqlgrad import churn.jsonl --db other.duckdb",
      "  sqlgrad import risk.onnx --as alarm --features a,b,c,d"
    })
final class ImportCommand extends DatabaseCommand {
  @Parameters(paramLabel = "FILE")
  Path file;

  @Option(names = "--as", paramLabel = "MODEL", description = "Default: the name that it had.")
  @Nullable String name;

  @Option(names = "--replace", description = "Take the name of an existing model.")
  boolean replace;

  @Option(
      names = "--features",
      split = ",",
      paramLabel = "COLUMNS",
      description = "For ONNX, a column for each input. Default: one column of vectors.")
  List<String> features = new ArrayList<>();

  @Option(
      names = "--labels",
      split = ",",
      paramLabel = "CLASSES",
      description = "For ONNX, the class of each output.")
  List<String> labels = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "COLUMN",
      description = "For ONNX, the column that it predicts.")
  @Nullable String target;

  @Override
  void run(Sqlgrad db) {
    boolean onnx = OnnxImport.names(file);
    UsageException.unless(
        onnx || (features.isEmpty() && labels.isEmpty() && target == null),
        "--features, --labels and --target go with an .onnx file.");
    Model model =
        onnx
            ? db.importOnnx(file)
                .as(name)
                .features(features)
                .labels(labels)
                .target(target)
                .replace(replace)
                .run()
            : db.importModel(file, name, replace);
    print(db.models().where("model", model.name()));
  }
}
