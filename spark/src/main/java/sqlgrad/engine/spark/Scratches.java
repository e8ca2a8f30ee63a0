package sqlgrad.engine.spark;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * Views, variables and files that last while a transaction or a lease holds them. Rows are kept as
 * the output of a shuffle: that lies on the workers' disks, and Spark makes again what it loses.
 */
final class Scratches {
  private final Session session;
  private final Warehouse warehouse;
  private final Deque<Runnable> endings = new ArrayDeque<>();
  private int holders;
  private int names;

  Scratches(Session session, Warehouse warehouse) {
    this.session = session;
    this.warehouse = warehouse;
  }

  void hold() {
    holders++;
  }

  void release() {
    holders--;
    while (holders == 0 && !endings.isEmpty()) {
      endings.pop().run();
    }
  }

  /** Runs a query, and keeps its rows under a new name. */
  Name keep(Sql query) {
    return session.with(query, rows -> view(kept(rows)));
  }

  private static Dataset<Row> kept(Dataset<Row> rows) {
    return rows.sparkSession()
        .internalCreateDataFrame(run(rows.hint("rebalance")), rows.schema(), false);
  }

  /** Runs a query up to the shuffle with which it ends. */
  static RDD<InternalRow> run(Dataset<Row> rows) {
    return SQLExecution.withSQLConfPropagated(
        rows.sparkSession(), () -> rows.queryExecution().toRdd());
  }

  /** Gives a query a name, without running it. */
  Name viewOfQuery(Sql query) {
    return session.with(query, this::view);
  }

  Name viewOfParquet(Path files) {
    return session.run(spark -> view(spark.read().parquet(files.toString())));
  }

  Name view(Dataset<Row> rows) {
    String name = "nn_rows_" + ++names;
    rows.createOrReplaceTempView(name);
    endings.push(() -> rows.sparkSession().sessionState().catalog().dropTempView(name));
    return Name.of(name);
  }

  /** A variable for a struct. Unlike a subquery, a lambda may read it. */
  Sql variable(String stem, StructType type) {
    String name = "nn_" + stem + "_" + ++names;
    SparkSession owner =
        session.run(
            spark -> spark.sql("DECLARE VARIABLE " + name + " " + type.sql()).sparkSession());
    endings.push(
        () ->
            owner
                .sessionState()
                .catalogManager()
                .tempVariableManager()
                .remove(CollectionConverters.asScala(List.of(name)).toSeq()));
    return Sql.identifier(name);
  }

  /** A new place in the warehouse. What dead processes left in theirs is deleted. */
  Path folder() {
    Path all = new Path(warehouse.root(), "nn_scratch");
    for (FileStatus other : warehouse.list(all)) {
      List<FileStatus> claims = Claim.in(warehouse, other.getPath());
      if (!claims.isEmpty() && claims.stream().noneMatch(Claim::isAlive)) {
        warehouse.delete(other.getPath());
      }
    }
    Path folder = new Path(all, UUID.randomUUID().toString());
    var claim = new Claim(warehouse, folder);
    endings.push(
        () -> {
          warehouse.delete(new Path(folder, "rows"));
          claim.close();
          warehouse.delete(folder);
        });
    return new Path(folder, "rows");
  }
}
