package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.store.Schema;
import sqlgrad.store.StoredTable;

/** Carries a model's own rows between the DuckDB that keeps them and Spark. */
record Bridge(Session session, WarehouseStore store) {
  private static final Map<String, DataType> TYPES =
      Map.of(
          "INTEGER", DataTypes.IntegerType,
          "BIGINT", DataTypes.LongType,
          "FLOAT", DataTypes.FloatType,
          "DOUBLE", DataTypes.DoubleType,
          "BOOLEAN", DataTypes.BooleanType,
          "VARCHAR", DataTypes.StringType);

  private static final List<String> RELATIONS =
      Stream.concat(
              Stream.of(StoredTable.values()).map(StoredTable::sqlName), Schema.VIEWS.stream())
          .toList();

  /** If a word names a stored table or one of its views, Spark gets its present rows. */
  void show(String word) {
    if (RELATIONS.contains(word)) {
      toSpark(Sql.of("FROM {}", store.current().schema().child(word)))
          .createOrReplaceTempView(word);
    }
  }

  /** A variable with a field for each column of a table's only row. */
  Sql variable(String stem, Dataset<Row> row) {
    Sql variable = session.scratches().variable(stem, row.schema());

    row.createOrReplaceTempView("nn_given");
    session.execute("SET VAR {} = (SELECT struct(*) FROM nn_given)", variable);
    return variable;
  }

  Dataset<Row> toSpark(Sql query) {
    Database duckdb = store.current().database();
    var schema = new StructType();
    List<String> moments = new ArrayList<>();
    for (var column : duckdb.rows(Sql.of("DESCRIBE {}", query))) {
      schema = schema.add(column.text("column_name"), sparkType(column.text("column_type")));
      if (column.text("column_type").startsWith("TIMESTAMP")) {
        moments.add(column.text("column_name"));
      }
    }
    List<Row> rows =
        duckdb.rows(query).stream().map(row -> RowFactory.create(row.values().toArray())).toList();
    StructType types = schema;
    Dataset<Row> table = session.run(spark -> spark.createDataFrame(rows, types));
    for (String moment : moments) {
      table = table.withColumn(moment, table.col(moment).cast(DataTypes.TimestampType));
    }
    return table;
  }

  /** Spark's rows as a query for DuckDB. */
  static Sql toDuckDb(StructType schema, List<Row> rows) {
    StructField[] fields = schema.fields();
    List<Sql> columns = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      columns.add(
          Sql.of(
              "CAST(line[{}] AS " + duckDbType(fields[i].dataType()) + ") AS {}",
              i + 1,
              Name.of(fields[i].name())));
    }
    List<Sql> lines = new ArrayList<>();
    Results.rows(schema, rows.iterator())
        .forEachRemaining(
            row ->
                lines.add(
                    Sql.array(
                        row.values().stream()
                            .map(value -> Objects.toString(value, null))
                            .toList())));
    return Sql.of(
        "SELECT {} FROM (SELECT unnest({}::VARCHAR[][]) AS line)",
        Sql.join(", ", columns),
        Sql.array(lines));
  }

  private static DataType sparkType(String type) {
    return type.endsWith("[]")
        ? DataTypes.createArrayType(sparkType(type.substring(0, type.length() - 2)))
        : TYPES.getOrDefault(type, DataTypes.StringType);
  }

  private static String duckDbType(DataType type) {
    return type instanceof ArrayType array ? duckDbType(array.elementType()) + "[]" : type.sql();
  }
}
