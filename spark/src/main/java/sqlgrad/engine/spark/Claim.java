package sqlgrad.engine.spark;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.ThreadUtils;
import sqlgrad.sql.SqlgradException;

/**
 * A file which says that a process is using something. Its name says which process, so that on the
 * same machine a dead one's claim ends at once. From another it ends when it has not been renewed.
 */
final class Claim implements AutoCloseable {
  private static final long RENEWAL_SECONDS = 10;
  private static final long EXPIRY_MILLIS = 120_000;
  private static final String MACHINE = machine();
  private static final ScheduledExecutorService RENEWER =
      ThreadUtils.newDaemonSingleThreadScheduledExecutor("sqlgrad-claims");

  private final Warehouse warehouse;
  private final Path file;
  private final Future<?> renewals;

  Claim(Warehouse warehouse, Path folder) {
    this.warehouse = warehouse;
    this.file =
        new Path(
            folder,
            String.join(
                ".",
                "claim",
                MACHINE,
                identity(ProcessHandle.current()),
                UUID.randomUUID().toString()));
    warehouse.touch(file);
    renewals =
        RENEWER.scheduleWithFixedDelay(
            this::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
  }

  static List<FileStatus> in(Warehouse warehouse, Path folder) {
    return warehouse.list(folder).stream()
        .filter(found -> found.getPath().getName().startsWith("claim."))
        .toList();
  }

  static boolean isAlive(FileStatus claim) {
    String[] parts = claim.getPath().getName().split("\\.", -1);
    return parts[1].equals(MACHINE)
        ? ProcessHandle.of(Long.parseLong(parts[2].split("-", 2)[0]))
            .map(Claim::identity)
            .filter(parts[2]::equals)
            .isPresent()
        : System.currentTimeMillis() - claim.getModificationTime() < EXPIRY_MILLIS;
  }

  /** Of two that ask at the same moment, both may be told no, but never both yes. */
  boolean isAlone() {
    for (FileStatus other : in(warehouse, file.getParent())) {
      if (!other.getPath().getName().equals(file.getName())) {
        if (isAlive(other)) {
          return false;
        }
        warehouse.delete(other.getPath());
      }
    }
    return true;
  }

  /** Whoever takes it for dead deletes it. */
  boolean stands() {
    return warehouse.has(file);
  }

  private synchronized void renew() {
    try {
      if (stands()) {
        warehouse.touch(file);
      }
    } catch (SqlgradException e) {
      // The next may get through, and otherwise the commit fails.
    }
  }

  @Override
  public synchronized void close() {
    renewals.cancel(false);
    warehouse.delete(file);
  }

  /** Numbers are used again, so the command is part of it. */
  private static String identity(ProcessHandle process) {
    return process.pid() + "-" + Integer.toHexString(process.info().commandLine().hashCode());
  }

  private static String machine() {
    return Integer.toHexString(
        ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "").hashCode());
  }
}
