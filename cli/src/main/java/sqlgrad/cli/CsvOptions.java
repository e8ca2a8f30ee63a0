package sqlgrad.cli;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import sqlgrad.model.option.FileOptions;

/** Settles what a file leaves open. */
final class CsvOptions {
  @Option(
      names = "--encoding",
      order = 90,
      paramLabel = "NAME",
      description = "Of a CSV file. Default: UTF-8.")
  Charset encoding = FileOptions.DEFAULT.encoding();

  @Option(
      names = "--delimiter",
      order = 91,
      paramLabel = "CHARACTER",
      description = "Between a CSV file's cells; or tab.")
  @Nullable String delimiter;

  @Option(
      names = "--header",
      negatable = true,
      order = 92,
      description = "Whether a CSV file names its columns.")
  @Nullable Boolean header;

  @Option(names = "--decimal", order = 93, paramLabel = "MARK", description = "point or comma.")
  FileOptions.@Nullable Decimal decimal;

  @Option(
      names = "--date-order",
      order = 94,
      paramLabel = "ORDER",
      description = "dmy, mdy or ymd.")
  FileOptions.@Nullable DateOrder dateOrder;

  @Option(
      names = "--lines",
      order = 95,
      description = "A .sql file has one statement on each line.")
  boolean lines;

  @Option(
      names = "--sheet",
      order = 96,
      paramLabel = "NAME",
      description = "Of a workbook. Default: its first.")
  @Nullable String sheet;

  FileOptions toFileOptions() {
    return new FileOptions(
        encoding,
        delimiter == null ? null : FileOptions.parseDelimiter(delimiter),
        header,
        decimal,
        dateOrder,
        lines,
        sheet);
  }
}
