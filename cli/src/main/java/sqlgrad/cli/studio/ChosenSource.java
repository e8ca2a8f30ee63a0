package sqlgrad.cli.studio;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/**
 * The rows that a request names: a listed table, or an upload. So it is never a query or a path.
 *
 * @param address what the API opens
 * @param name what the user calls it
 * @param flags the options of the command line that read it in the same way
 */
record ChosenSource(
    String address, String name, boolean isFile, FileOptions options, List<String> flags) {
  static ChosenSource of(Arguments given, Shelf shelf, Sqlgrad db) {
    UsageException.unless(
        given.has("table") != given.has("file"), "name a \"table\", or else an uploaded \"file\".");
    if (given.has("table")) {
      String table = given.text("table");
      if (!db.tables().contains(table)) {
        throw new SqlgradException(
            "\"" + table + "\" is not one of this database's tables and views.");
      }
      return new ChosenSource(table, table, false, FileOptions.DEFAULT, List.of());
    }
    Shelf.Item file = shelf.find(given.text("file"));
    List<String> flags = new ArrayList<>();
    Charset encoding = read(given, "encoding", Charset::forName, flags);
    Boolean header = given.has("header") ? given.flag("header") : null;
    if (header != null) {
      flags.add(header ? "--header" : "--no-header");
    }
    var options =
        new FileOptions(
            encoding == null ? FileOptions.DEFAULT.encoding() : encoding,
            read(given, "delimiter", FileOptions::parseDelimiter, flags),
            header,
            read(given, "decimal", text -> FileOptions.Decimal.valueOf(upper(text)), flags),
            read(given, "date_order", text -> FileOptions.DateOrder.valueOf(upper(text)), flags),
            false,
            read(given, "sheet", text -> text, flags));
    return new ChosenSource(file.path().toString(), file.name(), true, options, flags);
  }

  private static <T> @Nullable T read(
      Arguments given, String name, Function<String, T> parser, List<String> flags) {
    String text = given.optional(name);
    if (text == null) {
      return null;
    }
    flags.addAll(List.of("--" + name.replace('_', '-'), text));
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new UsageException("\"%s\" cannot be \"%s\".".formatted(name, text));
    }
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  /** Makes a database read it as it should, and returns its address. */
  String openIn(Sqlgrad db) {
    db.readFiles(options);
    return address;
  }
}
