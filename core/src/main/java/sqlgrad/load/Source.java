package sqlgrad.load;

import static java.util.Comparator.comparingInt;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * Rows to learn from or to score.
 *
 * @param title what messages call it
 * @param key the columns that tell its rows apart, if any do
 * @param address what {@link #open} finds it by from any folder and any search path
 * @param spellings the decimal mark or the date order of a file's columns
 * @param notices what the user should know of a file
 */
public record Source(
    String title,
    Sql relation,
    List<Column> columns,
    List<Column> key,
    String address,
    Map<String, String> spellings,
    List<String> notices) {
  /** The key of a file's rows. Any cast prints a row number in full. */
  public static final List<Column> FILE_KEY =
      List.of(Column.of(Upload.ROW, Column.Type.TEXT, true));

  private static final Pattern QUERY =
      Pattern.compile("(?is)\\s*((?:SELECT|WITH)[\\s(*\"].*?)[;\\s]*");

  public Source(String title, Sql relation, List<Column> columns, List<Column> key) {
    this(title, relation, columns, key, relation.toString());
  }

  public Source(
      String title, Sql relation, List<Column> columns, List<Column> key, String address) {
    this(title, relation, columns, key, address, Map.of(), List.of());
  }

  /** Opens a source that a later run or a view must find again, whatever its search path. */
  public static Source toKeep(
      Engine engine, String text, FileOptions options, Expectations expectations) {
    return open(
        engine, query(text).map(engine.catalog()::qualify).orElse(text), options, expectations);
  }

  /** Finds a table, a view, a query or a file. A file lasts until the transaction ends. */
  public static Source open(
      Engine engine, String text, FileOptions options, Expectations expectations) {
    Optional<String> query = query(text);
    if (query.isPresent()) {
      // The line break ends any comment.
      Sql relation = Sql.of("({}\n)", Sql.statement(query.get()));
      return new Source(
          "the query", relation, engine.catalog().columnsOf(relation), List.of(), query.get());
    }
    boolean onDisk = Files.exists(Path.of(text));
    boolean likeFile = FileFormat.of(text).isPresent() || text.contains("/");
    // crm.log and "a/b" may be tables, and a folder may be named like one.
    if ((onDisk && likeFile)
        || ((onDisk || likeFile)
            && (!Name.isValid(text) || engine.catalog().find(text).isEmpty()))) {
      return file(engine, text, options, expectations);
    }
    Name typed = Name.parse(text);
    Name table =
        engine
            .catalog()
            .find(text)
            .orElseThrow(() -> new SqlgradException("there is no table or view " + typed + "."));
    List<Column> columns = engine.catalog().columns(table);
    List<Column> key = columns.stream().filter(Column::key).toList();
    return new Source(typed.toString(), Sql.of("{}", table), columns, key);
  }

  public static boolean isQuery(String text) {
    return query(text).isPresent();
  }

  private static Optional<String> query(String text) {
    Matcher query = QUERY.matcher(text);
    return query.matches() && !new File(text).exists()
        ? Optional.of(query.group(1))
        : Optional.empty();
  }

  private static Source file(
      Engine engine, String path, FileOptions options, Expectations expectations) {
    Optional<Source> inPlace =
        engine instanceof PathReader reader
            ? reader.readInPlace(path, options, expectations)
            : Optional.empty();
    if (inPlace.isPresent()) {
      return inPlace.get();
    }
    Source rows =
        of(engine, path, FileUpload.of(List.of(Path.of(path)), null, options, expectations));
    return new Source(
        path,
        rows.relation,
        rows.columns,
        rows.key,
        Path.of(path).toAbsolutePath().normalize().toString(),
        rows.spellings,
        rows.notices);
  }

  public static Source of(Engine engine, String title, Upload upload) {
    Name table = engine.scratch(upload);
    List<Column> columns = engine.catalog().columns(table).stream().skip(1).toList();
    return new Source(
        title,
        Sql.of("{}", table),
        columns,
        FILE_KEY,
        table.quoted(),
        upload.spellings(),
        upload.notices());
  }

  /** Refuses a result that would take this source's place. */
  public void requireOther(Engine engine, String result) {
    if (engine
        .catalog()
        .find(result)
        .filter(found -> Sql.of("{}", found).equals(relation))
        .isPresent()) {
      throw new SqlgradException(
          result + " is the source itself. Choose another name for the predictions.");
    }
  }

  /** Refuses to replace a table from which this source's rows come. */
  public void requireIndependent(Engine engine, String table) {
    if (engine
        .catalog()
        .find(table)
        .filter(
            found ->
                isFile()
                    ? engine instanceof PathReader reader && reader.holds(found, address())
                    : engine.catalog().reads(relation, found))
        .isPresent()) {
      throw new SqlgradException(
          "replacing %s would destroy rows that %s reads. Choose another name for the predictions."
              .formatted(table, title));
    }
  }

  /** The relation as a FROM clause holds it. */
  public Sql from() {
    return Sql.of("{} AS source", relation);
  }

  public boolean isFile() {
    return key.equals(FILE_KEY);
  }

  /** The column of exactly this name, or else of this name in another case. */
  public Optional<Column> find(String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .min(comparingInt(column -> column.name().equals(name) ? 0 : 1));
  }

  public Column column(String name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  public Column requireText(Column column) {
    if (column.type() != Column.Type.TEXT && column.type() != Column.Type.BLANK) {
      throw new SqlgradException(describe(column) + " is not text.");
    }
    return column;
  }

  /** How a message refers to one of its columns. */
  public String describe(Column column) {
    return "column \"" + column.name() + "\" of " + title;
  }

  private SqlgradException missing(String name) {
    String hint =
        columns.stream()
            .map(Column::name)
            .min(comparingInt(other -> distance(name, other)))
            .filter(nearest -> distance(name, nearest) <= Math.max(2, name.length() / 2))
            .map(nearest -> " Did you mean \"" + nearest + "\"?")
            .orElse(
                " It has "
                    + String.join(", ", names().subList(0, Math.min(12, columns.size())))
                    + ".");
    return new SqlgradException(title + " has no column \"" + name + "\"." + hint);
  }

  private List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The fewest letters to insert, delete or change, ignoring case. */
  private static int distance(String from, String to) {
    char[] target = to.toLowerCase(Locale.ROOT).toCharArray();
    int[] previous = IntStream.rangeClosed(0, target.length).toArray();
    for (char letter : from.toLowerCase(Locale.ROOT).toCharArray()) {
      int[] current = new int[previous.length];
      current[0] = previous[0] + 1;
      for (int j = 1; j < current.length; j++) {
        int change = previous[j - 1] + (letter == target[j - 1] ? 0 : 1);
        current[j] = Math.min(change, 1 + Math.min(previous[j], current[j - 1]));
      }
      previous = current;
    }
    return previous[target.length];
  }
}
