import java.util.stream.DoubleStream;
import sqlgrad.model.Sqlgrad;

/** Prints the median milliseconds of a statement. Arguments: database, schema, times, statement. */
final class Repeat {
  private Repeat() {}

  public static void main(String[] arguments) {
    int times = Integer.parseInt(arguments[2]);
    try (Sqlgrad db = Sqlgrad.open(arguments[0], arguments[1])) {
      double[] sorted =
          DoubleStream.generate(() -> milliseconds(db, arguments[3]))
              .limit(times)
              .sorted()
              .toArray();
      System.out.println(sorted[times / 2]);
    }
  }

  private static double milliseconds(Sqlgrad db, String statement) {
    long started = System.nanoTime();
    db.query(statement);
    return (System.nanoTime() - started) / 1e6;
  }
}
