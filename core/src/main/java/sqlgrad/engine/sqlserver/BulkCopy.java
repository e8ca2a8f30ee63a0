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
              "NVARCHAR(MAX)",
              "regexp_replace(lower({}::VARCHAR), '-?(nan|inf)', 'null', 'g')"),
          new Mapping("(?s).*]|(STRUCT|MAP)\\(.*", "NVARCHAR(MAX)", "to_json({})"));

  private BulkCopy() {}

  /** The rows arrive as text in one table, from which the server casts them into another. */
  static void table(Engine duckdb, Name from, JdbcDatabase server, Name texts, Name to) {
    List<Sql> definitions = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    List<Sql> cells = new ArrayList<>();
    for (Row row : duckdb.database().rows(Sql.of("DESCRIBE {}", from))) {
      Name column = Name.of(row.text("column_name"));
      String type = row.text("column_type");
      Mapping mapping =
          MAPPINGS.stream()
              .filter(known -> type.matches(known.duckdb))
              .findFirst()
              .orElse(new Mapping(type, type.startsWith("DECIMAL") ? type : "NVARCHAR(MAX)", "{}"));
      if (type.matches("FLOAT|DOUBLE")
          && duckdb.database().count(Sql.of("FROM {} WHERE isinf({})", from, column)) > 0) {
        throw new SqlgradException(
            "column \""
                + column.last()
                + "\" holds an infinite number, which SQL Server cannot store.");
      }
      definitions.add(Sql.of("{} " + declared(duckdb, from, column, mapping.type), column));
      values.add(Sql.of("(" + mapping.text + ")::VARCHAR", column));
      cells.add(Sql.of("c{} NVARCHAR(MAX) NULL", values.size()));
    }
    server.execute(Sql.of("CREATE TABLE {} ({})", to, Sql.join(", ", definitions)));
    server.execute(Sql.of("CREATE TABLE {} ({})", texts, Sql.join(", ", cells)));
    duckdb.database().stream(
        Sql.of("SELECT {} FROM {}", Sql.join(", ", values), from),
        (columns, rows) ->
            server.withConnection(connection -> send(new Texts(columns, rows), connection, texts)));
    server.execute(Sql.of("INSERT INTO {} SELECT * FROM {}", to, texts));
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
        : type + " NULL";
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
