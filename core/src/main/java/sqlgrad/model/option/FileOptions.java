package sqlgrad.model.option;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * How to read files. Null leaves a choice about CSV to the file's own evidence.
 *
 * @param lines whether a script has one statement on each line
 * @param sheet the name or number of a workbook's sheet; null for its first
 */
public record FileOptions(
    Charset encoding,
    @Nullable Character delimiter,
    @Nullable Boolean header,
    @Nullable Decimal decimal,
    @Nullable DateOrder dateOrder,
    boolean lines,
    @Nullable String sheet) {
  public static final FileOptions DEFAULT =
      new FileOptions(StandardCharsets.UTF_8, null, null, null, null, false, null);

  /** What stands before a number's fraction. */
  public enum Decimal {
    POINT,
    COMMA
  }

  /** Whether 01/02/2025 is in February or January. */
  public enum DateOrder {
    DMY,
    MDY,
    /** Only for a year of two digits. */
    YMD
  }
}
