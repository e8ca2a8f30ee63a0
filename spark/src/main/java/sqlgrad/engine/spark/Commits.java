package sqlgrad.engine.spark;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A folder of numbered entries, each of which counts once it has its marker. */
record Commits(Warehouse warehouse, Path folder) {
  private static final String MARKER = "_SUCCESS";

  Optional<Path> latest() {
    List<Path> seen = List.of();
    // With no marker in sight, a newer commit may have come and gone since the listing.
    for (List<Path> all = all(); !all.equals(seen); all = all()) {
      seen = all;
      Optional<Path> latest = all.stream().filter(this::counts).max(Comparator.naturalOrder());
      if (latest.isPresent()) {
        return latest;
      }
    }
    return Optional.empty();
  }

  boolean counts(Path commit) {
    return warehouse.has(new Path(commit, MARKER));
  }

  /** Has a writer fill the next commit, and deletes the earlier ones once that counts. */
  Path add(Consumer<Path> writer) {
    List<Path> earlier = all();
    Path commit = after(earlier, 0);
    writer.accept(commit);
    warehouse.touch(new Path(commit, MARKER));
    earlier.forEach(this::delete);
    return commit;
  }

  void clear() {
    all().forEach(this::delete);
  }

  /**
   * A number above {@code floor} that nobody else gets. Of two that ask at once, one sees the other
   * and asks again.
   */
  long takeNumber(long floor) {
    while (true) {
      List<Path> taken = all();
      Path mine = after(taken, floor);
      warehouse.touch(mine);
      if (all().stream().allMatch(other -> other.equals(mine) || number(other) < number(mine))) {
        taken.forEach(warehouse::delete);
        return number(mine);
      }
    }
  }

  /** The marker goes first, so that nobody reads what is half deleted. */
  private void delete(Path commit) {
    warehouse.delete(new Path(commit, MARKER));
    warehouse.delete(commit);
  }

  private Path after(List<Path> entries, long floor) {
    long last = entries.stream().mapToLong(Commits::number).reduce(floor, Math::max);
    return new Path(folder, String.format(Locale.ROOT, "%012d-%s", last + 1, UUID.randomUUID()));
  }

  private List<Path> all() {
    return warehouse.list(folder).stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getName().matches("\\d{12}-.*"))
        .sorted()
        .toList();
  }

  private static long number(Path entry) {
    return Long.parseLong(entry.getName().substring(0, 12));
  }
}
