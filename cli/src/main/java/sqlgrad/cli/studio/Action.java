package sqlgrad.cli.studio;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.Listener;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/**
 * Work that needs the token, ready to be done or only to be shown.
 *
 * @param sql what would do the same on PostgreSQL, if anything would
 */
record Action(@Nullable Command command, @Nullable String sql, Consumer<Outcome> work) {
  /** What came of it. */
  static final class Outcome implements Listener {
    final List<String> notices = new ArrayList<>();
    final Map<String, @Nullable Object> fields = new LinkedHashMap<>(Map.of("rows", List.of()));

    void show(Rows rows) {
      fields.put("rows", rows.stream().map(Row::named).toList());
    }

    void offer(Shelf.Item file) {
      fields.put("file", file.id());
      fields.put("name", file.name());
    }

    @Override
    public void notice(String message) {
      notices.add(message);
    }

    @Override
    public void planned(Rows columns) {
      show(columns);
    }
  }
}
