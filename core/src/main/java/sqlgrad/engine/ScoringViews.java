package sqlgrad.engine;

import java.util.List;
import sqlgrad.sql.Name;

/** Makes the views that score with a model, and keeps them in step with it. */
public interface ScoringViews {
  /** How the comment of each begins. The model's name, with its schema, comes next. */
  String COMMENT = "Scores of the sqlgrad model ";

  /** {@code source} is the address of a table, a view or a query. */
  void create(String model, String source, Name view, boolean replace, boolean embedding);

  /** Rewrites those that do not suit the model's published version. Fails if one cannot be. */
  default void refresh(String model) {}

  /** Rewrites every view as this sqlgrad would, unless its script has. Warns of each that stays. */
  default List<String> upgrade() {
    return List.of();
  }
}
