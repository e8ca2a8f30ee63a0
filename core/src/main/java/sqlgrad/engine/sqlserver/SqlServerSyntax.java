package sqlgrad.engine.sqlserver;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import java.util.List;
import sqlgrad.engine.Column;
import sqlgrad.engine.Syntax;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** T-SQL has no arrays, so they are JSON. */
record SqlServerSyntax(Name schema) implements Syntax {
  /** A decimal without trailing zeros or a trailing point if that is exact, or else all digits. */
  private static final String NUMBER =
      "CASE WHEN TRY_CAST({} AS DECIMAL(38, 12)) = {}"
          + " THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST({} AS DECIMAL(38, 12)) AS VARCHAR(40)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.')"
          + " ELSE CONVERT(VARCHAR(50), {}, 3) END";

  @Override
  public Sql array(List<?> elements) {
    List<Sql> numerals =
        elements.stream().map(number -> Sql.of("{}.nn_numeral({})", schema, number)).toList();
    return Sql.of(
        elements.size() == 1 ? "('[' + {} + ']')" : "(CAST('[' AS VARCHAR(MAX)) +\n  {} + ']')",
        elements.isEmpty() ? Sql.of("''") : Sql.join(" + ',' +\n", numerals));
  }

  @Override
  public Sql vector(double... elements) {
    return Sql.of("{}", Arrays.toString(elements).replaceAll("NaN|-?Infinity", "null"));
  }

  @Override
  public Sql joined(List<Sql> arrays) {
    return arrays.size() == 1
        ? arrays.get(0)
        : Sql.of("REPLACE(CAST('' AS NVARCHAR(MAX)) +\n  {}, '][', ',')", Sql.join(" +\n", arrays));
  }

  @Override
  public Sql element(Sql array, Sql index) {
    return Sql.of("(SELECT value FROM {}.nn_cells({}) WHERE j = {})", schema, array, index);
  }

  @Override
  public Sql label(Sql from, Sql index) {
    return Sql.of("(SELECT label {} AND id = {})", from, index);
  }

  @Override
  public Sql collect(Sql from) {
    return Sql.of(
        "{}.nn_array((SELECT ',' + {}.nn_quoted(t) AS c {} ORDER BY t COLLATE \"C\" FOR XML PATH('')))",
        schema,
        schema,
        from);
  }

  @Override
  public Sql collectEntries(Sql from) {
    return Sql.of(
        "{}.nn_array((SELECT CONCAT(',', entry) AS c {} ORDER BY entry FOR XML PATH('')))",
        schema,
        from);
  }

  @Override
  public Sql spread(Sql rows, String array) {
    return Sql.of(
        "SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (\n  {}\n) AS arrays CROSS APPLY {}.nn_members(arrays.{}) AS e",
        rows,
        schema,
        Sql.identifier(array));
  }

  @Override
  public Sql unpivot(Sql table, List<String> names, List<List<?>> tuples) {
    return Sql.of(
        "SELECT * FROM {} CROSS APPLY (VALUES\n  {}\n) AS tuples ({})",
        table,
        Sql.join(",\n", tuples, tuple -> Sql.of("({})", Sql.join(", ", tuple))),
        Sql.join(", ", names, Sql::identifier));
  }

  /** A plain cast keeps six digits of a float and the minutes of a datetime, and garbles bytes. */
  @Override
  public Sql printed(Sql value, Column.Type type) {
    Sql text =
        switch (type) {
          case NUMBER -> Sql.of(NUMBER, value, value, value, value);
          case MOMENT -> Sql.of("CONVERT(VARCHAR(40), {}, 121)", value);
          case BOOLEAN -> Sql.of("CASE {} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END", value);
          case OTHER ->
              Sql.of("LOWER(CAST({} AS VARCHAR))", value); // As other engines print a UUID.
          case NESTED -> Sql.of("{}.nn_hex_text(CAST({} AS VARBINARY(MAX)))", schema, value);
          default -> value;
        };
    return Sql.of("CAST({} AS VARCHAR)", text);
  }

  @Override
  public Sql text(Column column) {
    // Text is read with a collation, and an expression cannot have two.
    boolean collated = column.reading().endsWith(SqlServerSpelling.BINARY);
    return collated
        ? column.value()
        : Sql.of("{} " + SqlServerSpelling.BINARY, printed(column.value(), column.type()));
  }

  @Override
  public Sql seconds(Sql moment) {
    return Sql.of("{}.nn_seconds({})", schema, moment);
  }

  @Override
  public Sql separated(String separator, List<Sql> texts) {
    List<Sql> parts =
        texts.stream().map(text -> Sql.of("COALESCE({} + {}, N'')", separator, text)).toList();
    return Sql.of("SUBSTRING({}, {}, 2000000000)", Sql.join(" + ", parts), separator.length() + 1);
  }

  @Override
  public Sql first(int count, Sql query) {
    return Sql.of("SELECT TOP ({}) * FROM ({}) AS first_rows", count, query);
  }

  @Override
  public Sql createTable(Name table, Sql query) {
    return Sql.of("SELECT * INTO {} FROM (\n  {}\n) AS given", table, query);
  }

  @Override
  public Sql nextValue(Name sequence) {
    return Sql.of("NEXT VALUE FOR {}", sequence);
  }

  @Override
  public Sql generate(Name routine, String model, String prompt, List<Number> settings) {
    // An argument of EXEC cannot be an expression, not even a negative number in brackets.
    List<Sql> numbers = settings.stream().map(number -> Sql.statement(number.toString())).toList();
    return Sql.of(
        "DECLARE @model NVARCHAR(MAX) = {}, @prompt NVARCHAR(MAX) = {};\nEXEC {} @model, @prompt, {}",
        model,
        prompt,
        routine,
        Sql.join(", ", numbers));
  }

  @Override
  public Sql floats(float[] elements) {
    return Sql.of("{}", Arrays.toString(elements).replace(" ", ""));
  }

  @Override
  public Sql integers(long[] elements) {
    return Sql.of("{}", Arrays.toString(elements).replace(" ", ""));
  }

  @Override
  public Sql texts(String[] elements) {
    return Sql.of("{}", new ObjectMapper().valueToTree(elements).toString());
  }

  @Override
  public Sql numbers(List<Sql> elements) {
    return elements.isEmpty() ? Sql.of("'[]'") : array(elements);
  }

  @Override
  public Sql strings(List<Sql> elements) {
    List<Sql> quoted =
        elements.stream()
            .map(text -> Sql.of("COALESCE({}.nn_quoted({}), N'null')", schema, text))
            .toList();
    return elements.isEmpty()
        ? Sql.of("'[]'")
        : Sql.of("(N'[' +\n  {} + N']')", Sql.join(" + N',' +\n", quoted));
  }

  @Override
  public Sql tensorColumns() {
    return Sql.of("layer, parameter, i, j, " + String.join(", ", Tables.slots()));
  }

  /** A query that has a WITH clause cannot be a subquery, so it says where its INTO goes. */
  static Sql selectInto(Sql table, Template query) {
    return query.has("into")
        ? query.with("into", Sql.of("INTO {}", table)).sql()
        : Sql.of("SELECT * INTO {} FROM (\n  {}\n) AS given", table, query.sql());
  }
}
