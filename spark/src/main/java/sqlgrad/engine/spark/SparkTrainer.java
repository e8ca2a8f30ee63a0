package sqlgrad.engine.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.Dataset;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.duckdb.Checkpoint;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/**
 * Sends one statement for each step. The examples wait in the output of a shuffle that has its own
 * partitions for each batch, so a step reads only its rows however many there are.
 */
final class SparkTrainer implements Trainer {
  private static final int ROWS_IN_A_BUCKET = 100_000;

  private final Spark engine;
  private final Session session;
  private final Bridge bridge;
  private final Plan plan;
  private final Name shuffled;
  private final int lanes;
  private final PreparedStep step;
  private final Map<String, Name> heldOut = new HashMap<>();

  SparkTrainer(Spark engine, Bridge bridge, Plan plan, Sql examples) {
    this.engine = engine;
    this.session = engine.database();
    this.bridge = bridge;
    this.plan = plan;
    shuffled = session.scratches().viewOfQuery(examples);
    int batch = plan.recipe().batch();
    // Even a small batch is halved, so that check proves the sum over blocks.
    int block = Math.min(BLOCK, (batch + 1) / 2);
    lanes =
        Math.min(
            (batch + block - 1) / block,
            Math.max(2, session.run(spark -> spark.sparkContext().defaultParallelism())));
    Sql query =
        engine
            .template("engine/spark/blocks.sql")
            .with("shuffled", shuffled)
            .with("examples", plan.examples())
            .with("buckets", plan.examples() / ROWS_IN_A_BUCKET + 1)
            .with("batch", batch)
            .with("block", block)
            .with("lanes", lanes)
            .sql();
    Dataset<Row> parts =
        session.with(
            query,
            rows ->
                rows.repartitionById(Math.toIntExact(plan.batches() * lanes), rows.col("part")));
    step =
        new PreparedStep(
            session, Step.of(engine, plan), parts, bridge.toSpark(checkpoint().state(0)).schema());
  }

  @Override
  public Stride train(long first, long most, double seconds) {
    long started = System.nanoTime();
    Checkpoint checkpoint = checkpoint();
    int epoch = plan.epochOf(first);
    Rows batches =
        engine
            .storage()
            .engine()
            .database()
            .rows(
                "SELECT batch FROM ({}) ORDER BY place LIMIT {} OFFSET {}",
                checkpoint.order(epoch),
                most,
                first - plan.endOf(epoch - 1));
    Dataset<Row> before = bridge.toSpark(checkpoint.state(first));
    int loss = before.schema().fieldIndex("loss");
    InternalRow state =
        session.run(spark -> before.queryExecution().executedPlan().executeCollect()[0]);
    int steps = 0;
    do {
      state = take(state, batches.list().get(steps++).integer("batch"));
    } while (steps < most
        && state.getFloat(loss) <= LARGEST_LOSS
        && System.nanoTime() - started < seconds * 1e9);
    Row after = (Row) CatalystTypeConverters.convertToScala(state, before.schema());
    Name reached =
        engine.storage().engine().scratch(Bridge.toDuckDb(before.schema(), List.of(after)));
    return new Stride(steps, checkpoint.advance(reached, first, steps, started));
  }

  private InternalRow take(InternalRow state, int batch) {
    List<Object> parts =
        IntStream.range(0, lanes).<Object>mapToObj(lane -> batch * lanes + lane).toList();
    return session.run(spark -> step.take(state, parts));
  }

  @Override
  public Sql examples(String split) {
    return Sql.of(
        "SELECT * FROM {}",
        heldOut.computeIfAbsent(
            split,
            unused ->
                engine.scratch(
                    Sql.of("SELECT input, targets FROM {} WHERE split = {}", shuffled, split))));
  }

  private Checkpoint checkpoint() {
    return new Checkpoint(engine.storage().engine(), plan);
  }
}
