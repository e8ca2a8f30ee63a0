package sqlgrad.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** How to read a CSV file. Null leaves a choice to the file's own evidence. */
public record FileOptions(
    Charset encoding,
    @Nullable Character delimiter,
    @Nullable Boolean header,
    @Nullable Decimal decimal,
    @Nullable DateOrder dateOrder) {
  public static final FileOptions DEFAULT =
      new FileOptions(StandardCharsets.UTF_8, null, null, null, null);

  /** What stands before a number's fraction. */
  public enum Decimal {
    POINT,
    COMMA
  }

  /** Whether 01/02/2025 is in February or January. */
  public enum DateOrder {
    DMY,
    MDY
  }
}
