import static org.apache.spark.ml.functions.array_to_vector;
import static org.apache.spark.sql.functions.col;

import org.apache.spark.ml.classification.MultilayerPerceptronClassifier;
import org.apache.spark.sql.SparkSession;

/** What {@code predict --into} does, by MLlib: scores one Parquet path into another. */
final class Score {
  private Score() {}

  public static void main(String[] paths) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate();
    var rows = spark.read().parquet(paths[0]).withColumn("features", array_to_vector(col("v")));
    var model =
        new MultilayerPerceptronClassifier()
            .setLayers(new int[] {30, 64, 32, 2})
            .setMaxIter(1)
            .fit(spark.createDataFrame(rows.takeAsList(100), rows.schema()));
    model
        .transform(rows)
        .drop("features", "rawPrediction")
        .write()
        .mode("overwrite")
        .parquet(paths[1]);
  }
}
