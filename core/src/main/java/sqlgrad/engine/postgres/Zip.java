package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.sql.Sql;

/** The arrays that a subquery walks side by side, and what it calls their current elements. */
final class Zip {

  private final Map<Sql, Sql> aliases = new LinkedHashMap<>();

  Sql current(Sql unnested) {
    return aliases.computeIfAbsent(
        unnested, unused -> Sql.identifier("row" + (aliases.size() + 1)));
  }

  /**
   * An array of an expression over the current elements; {@code count} serves if there are none.
   */
  Sql collect(Sql each, Sql count) {
    List<Sql> columns = new ArrayList<>();
    aliases.forEach((unnested, alias) -> columns.add(Sql.of("{} AS {}", unnested, alias)));
    Sql walked =
        columns.isEmpty() ? Sql.of("generate_series(1, {})", count) : Sql.join(", ", columns);
    return Sql.of("ARRAY(\n  SELECT {}\n  FROM (SELECT {}) AS zipped)", each, walked);
  }
}
