package sqlgrad.cli.studio;

import io.javalin.http.ServiceUnavailableResponse;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import sqlgrad.model.Sqlgrad;

/**
 * A few open databases. A plain pool of connections would check the installation for each request.
 */
final class Pool implements AutoCloseable {
  private static final int SIZE = 8;
  private static final int PATIENCE_SECONDS = 60;

  private final Supplier<Sqlgrad> opener;
  private final Semaphore turns = new Semaphore(SIZE, true);
  private final Deque<Sqlgrad> idle = new ConcurrentLinkedDeque<>();

  /** Opens the first at once, which installs sqlgrad or says why it cannot. */
  Pool(Supplier<Sqlgrad> opener) {
    this.opener = opener;
    idle.push(opener.get());
  }

  <T> T with(Function<Sqlgrad, T> work) throws InterruptedException {
    if (!turns.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      throw new ServiceUnavailableResponse("the database is busy.");
    }
    try {
      Sqlgrad db = take();
      try {
        return work.apply(db);
      } finally {
        idle.push(db);
      }
    } finally {
      turns.release();
    }
  }

  /** A server may have closed a connection since it was last used. */
  private Sqlgrad take() {
    for (Sqlgrad db = idle.poll(); db != null; db = idle.poll()) {
      if (db.isAlive()) {
        return db;
      }
      db.close();
    }
    return opener.get();
  }

  @Override
  public void close() {
    idle.forEach(Sqlgrad::close);
  }
}
