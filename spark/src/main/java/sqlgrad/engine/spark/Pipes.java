package sqlgrad.engine.spark;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Analyses a chain of pipe operators one at a time. Given all at once, Spark goes over the whole
 * chain for each of them, which takes minutes for a transformer.
 */
final class Pipes {
  private Pipes() {}

  static Dataset<Row> analyse(SparkSession spark, String query) {
    try {
      return Dataset.ofRows(
          spark, fromBelow(spark, spark.sessionState().sqlParser().parsePlan(query)));
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static LogicalPlan fromBelow(SparkSession spark, LogicalPlan plan) {
    if (plan.children().size() != 1 || plan instanceof UnresolvedWith) {
      return plan;
    }
    LogicalPlan linked = plan.mapChildren(child -> fromBelow(spark, child));
    return plan instanceof Project ? Dataset.ofRows(spark, linked).logicalPlan() : linked;
  }
}
