package sqlgrad.engine.duckdb;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import sqlgrad.engine.Lease;
import sqlgrad.sql.Database;

/** Only one process can write to a file, so the leases are a set in that process. */
record DuckDbLease(Database database, List<String> key) implements Lease {
  private static final Set<List<String>> TAKEN = ConcurrentHashMap.newKeySet();

  static Lease claim(Database database, String place, String model) {
    List<String> key = List.of(place, model);
    if (!TAKEN.add(key)) {
      throw Lease.refusal(model);
    }
    return new DuckDbLease(database, key);
  }

  static List<String> taken(String place) {
    return TAKEN.stream().filter(key -> key.get(0).equals(place)).map(key -> key.get(1)).toList();
  }

  @Override
  public <T> T hold(Supplier<T> work) {
    return database.transaction(work);
  }

  @Override
  public void close() {
    TAKEN.remove(key);
    DuckDbTrainer.unstage(database);
  }
}
