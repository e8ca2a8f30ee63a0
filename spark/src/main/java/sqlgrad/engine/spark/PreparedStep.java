package sqlgrad.engine.spark;

import java.util.List;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;
import sqlgrad.sql.Sql;

/**
 * A step that is planned once and run on many batches, since Spark has no prepared statements.
 * Sending the text again would take longer than the work, and each time compile new, cold code.
 */
final class PreparedStep {
  private final SparkSession spark;

  private final RDD<InternalRow> blocks;
  private final SparkPlan plan;

  PreparedStep(Session session, Sql step, Dataset<Row> blocks, StructType state) {
    this.spark = blocks.sparkSession();

    this.blocks = session.run(unused -> Scratches.run(blocks));
    spark
        .internalCreateDataFrame(this.blocks, blocks.schema(), false)
        .createOrReplaceTempView("nn_batch");
    session.execute("DECLARE OR REPLACE VARIABLE nn_state {}", Sql.statement(state.sql()));
    plan = session.withPipe(step, next -> next.to(state).queryExecution().sparkPlan());
    spark.sessionState().catalog().dropTempView("nn_batch");
  }

  /** The state after a step on these partitions of the blocks. */
  InternalRow take(InternalRow before, List<Object> parts) {
    // A set, since a lambda would be sent to workers that lack its class.
    RDD<InternalRow> batch =
        PartitionPruningRDD.create(blocks, CollectionConverters.asScala(parts).toSet());
    return SQLExecution.withSQLConfPropagated(
        spark,
        () ->
            QueryExecution.prepareExecutedPlan(spark, bind(plan, batch, before))
                .executeCollect()[0]);
  }

  private static SparkPlan bind(SparkPlan node, RDD<InternalRow> batch, InternalRow state) {
    if (node instanceof RDDScanExec scan) {
      return new RDDScanExec(
          scan.output(),
          batch,
          scan.name(),
          scan.outputPartitioning(),
          scan.outputOrdering(),
          scan.stream());
    }
    return node.mapChildren(child -> bind(child, batch, state))
        .mapExpressions(
            value ->
                value instanceof Inline old
                    ? new Inline(
                        new Literal(
                            new GenericArrayData(new Object[] {state}), old.child().dataType()))
                    : value);
  }
}
