package sqlgrad.store;

import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** A model's rows, a table at a time, less the columns that tie them to one database. */
public interface ModelRows {
  Set<String> LOCAL = Set.of("version", "origin", "parent", "model", "source", "test_source");

  /** The format of the rows. */
  int format();

  /** Hands over each row as its values by name. A NULL is left out. */
  void forEach(BiConsumer<StoredTable, Map<String, Object>> reader);
}
