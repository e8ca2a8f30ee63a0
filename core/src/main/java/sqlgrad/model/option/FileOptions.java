package sqlgrad.model.option;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.UsageException;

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

  /** A delimiter as people type it. */
  public static char parseDelimiter(String text) {
    String character = text.equals("tab") || text.equals("\\t") ? "\t" : text;
    UsageException.unless(
        character.matches("[^\"\r\n]"), "--delimiter takes one character, or tab.");
    return character.charAt(0);
  }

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
