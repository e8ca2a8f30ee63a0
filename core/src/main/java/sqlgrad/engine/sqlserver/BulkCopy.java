package sqlgrad.engine.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Moves a table from the DuckDB that read some files into SQL Server. */
final class BulkCopy {
  /** The most that a key can hold. */
  private static final int LONGEST_KEY = 450;

  private static final String TEXT = "NVARCHAR(MAX)";

  /** Without it, a temporary table has tempdb's collation and passes that on to a loaded table. */
  private static final String DEFAULT_COLLATION = " COLLATE DATABASE_DEFAULT";

  private static final String STAGED = TEXT + DEFAULT_COLLATION + " NULL";

  /** The server reads an array again for each element that it takes. */
  private static final int PER_ARRAY = 25;

  /** A column's type on SQL Server, and the text from which the server reads a value. */
  private record Mapping(String duckdb, String type, String text) {}

  private static final List<Mapping> MAPPINGS =
      List.of(
          new Mapping("BOOLEAN", "BIT", "{}::INTEGER"),
          new Mapping("U?TINYINT|U?SMALLINT|INTEGER", "INT", "{}"),
          new Mapping("UINTEGER|BIGINT", "BIGINT", "{}"),
          new Mapping("UBIGINT|U?HUGEINT", "DECIMAL(38, 0)", "{}"),
          new Mapping("FLOAT", "REAL", "nullif({}, 'NaN')"),
          new Mapping("DOUBLE", "FLOAT", "nullif({}, 'NaN')"),
          new Mapping("DATE", "DATE", "{}"),
          new Mapping("TIME", "TIME", "{}"),
          new Mapping("TIMESTAMP(_\\w+)?", "DATETIME2", "{}::TIMESTAMP"),
          new Mapping("TIMESTAMP WITH TIME ZONE", "DATETIMEOFFSET", "timezone('UTC', {})"),
          new Mapping("UUID", "UNIQUEIDENTIFIER", "{}"),
          new Mapping(
              "(FLOAT|DOUBLE)\\[\\d*]",
              TEXT,
              "regexp_replace(lower({}::VARCHAR), '-?(nan|inf)', 'null', 'g')"),
          new Mapping("(?s).*]|(STRUCT|MAP)\\(.*", TEXT, "to_json({})"));

  private BulkCopy() {}

  /**
   * The rows arrive as text in one table, from which the server casts them into another. A column
   * of text can take 26 of a row's 8,060 bytes, so the values of other types share JSON arrays.
   */
  static void table(Engine duckdb, Name from, JdbcDatabase server, Name texts, Name to) {
    List<Sql> definitions = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    List<Sql> cells = new ArrayList<>();
    List<Sql> packed = new ArrayList<>();
    List<Sql> selected = new ArrayList<>();
    for (Row row : duckdb.database().rows("DESCRIBE {}", from)) {
      Name column = Name.of(row.text("column_name"));
      String type = row.text("column_type");
      Mapping mapping =
          MAPPINGS.stream()
              .filter(known -> type.matches(known.duckdb))
              .findFirst()
              .orElse(new Mapping(type, type.startsWith("DECIMAL") ? type : TEXT, "{}"));
      if (type.matches("FLOAT|DOUBLE")
          && duckdb.database().count("FROM {} WHERE isinf({})", from, column) > 0) {
        throw new SqlgradException(
            "column \""
                + column.last()
                + "\" holds an infinite number, which SQL Server cannot store.");
      }
      definitions.add(Sql.of("{} " + declared(duckdb, from, column, mapping.type), column));
      Sql text = Sql.of("(" + mapping.text + ")::VARCHAR", column);
      if (mapping.type.equals(TEXT)) {
        values.add(text);
        cells.add(Sql.of("c{} " + STAGED, values.size()));
        selected.add(Sql.of("c{}", values.size()));
      } else {
        selected.add(
            Sql.of(
                "NULLIF(JSON_VALUE(p{}, {}), 'null')", // Babelfish gives that text for a null.
                packed.size() / PER_ARRAY,
                "$[" + packed.size() % PER_ARRAY + "]"));
        packed.add(text);
      }
    }
    for (int start = 0; start < packed.size(); start += PER_ARRAY) {
      List<Sql> some = packed.subList(start, Math.min(start + PER_ARRAY, packed.size()));
      values.add(Sql.of("to_json({})::VARCHAR", Sql.array(some)));
      cells.add(Sql.of("p{} " + STAGED, start / PER_ARRAY));
    }
    server.execute(Sql.of("CREATE TABLE {} ({})", to, Sql.join(", ", definitions)));
    server.execute(Sql.of("CREATE TABLE {} ({})", texts, Sql.join(", ", cells)));
    duckdb.database().stream(
        Sql.of("SELECT {} FROM {}", Sql.join(", ", values), from),
        (columns, rows) ->
            server.withConnection(connection -> send(new Texts(columns, rows), connection, texts)));
    server.execute(Sql.of("INSERT INTO {} SELECT {} FROM {}", to, Sql.join(", ", selected), texts));
  }

  /** A column that may become the key can be neither long nor open to NULL. */
  private static String declared(Engine duckdb, Name from, Name column, String type) {
    Sql fits =
        Sql.of(
            "SELECT bool_and(coalesce(strlen({}::VARCHAR) <= {}, FALSE)) AS fits FROM {}",
            column,
            LONGEST_KEY,
            from);
    boolean key =
        column.last().matches("(?i)id|" + Upload.ROW)
            && Boolean.TRUE.equals(duckdb.database().row(fits).get("fits"));
    return key
        ? type.replace("(MAX)", "(" + LONGEST_KEY + ") " + SqlServerSpelling.BINARY) + " NOT NULL"
        : type.replace(TEXT, TEXT + DEFAULT_COLLATION) + " NULL";
  }

  private static Name send(Texts rows, Connection connection, Name to) throws SQLException {
    try (var copy = new SQLServerBulkCopy(connection.unwrap(SQLServerConnection.class))) {
      var options = new SQLServerBulkCopyOptions();
      options.setBulkCopyTimeout(0);
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(to.quoted());
      copy.writeToServer(rows);
      return to;
    }
  }

  private record Texts(List<String> columns, Iterator<Row> rows) implements ISQLServerBulkData {
    @Override
    public Set<Integer> getColumnOrdinals() {
      return new TreeSet<>(IntStream.rangeClosed(1, columns.size()).boxed().toList());
    }

    @Override
    public String getColumnName(int column) {
      return "c" + column;
    }

    @Override
    public int getColumnType(int column) {
      return Types.LONGNVARCHAR;
    }

    @Override
    public int getPrecision(int column) {
      return Integer.MAX_VALUE / 2;
    }

    @Override
    public int getScale(int column) {
      return 0;
    }

    @Override
    public boolean next() {
      return rows.hasNext();
    }

    @Override
    public @Nullable Object[] getRowData() {
      return rows.next().values().toArray();
    }
  }
}
