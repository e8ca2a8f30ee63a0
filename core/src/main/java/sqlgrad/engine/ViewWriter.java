package sqlgrad.engine;

import java.util.function.Function;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** The catalog of an engine whose scoring views are written by Java. */
public interface ViewWriter extends Catalog {
  /** Creates a view, or redefines it and keeps its grants. */
  void replaceView(Name view, Sql query);

  void comment(Name view, String comment);

  /** What changes when a view is edited. Empty where editing it takes its comment away. */
  default String definitionOf(Name view) {
    return "";
  }

  /**
   * Whether a query in a view's comment may be run. It may not if another user could have put it
   * there.
   */
  default boolean trustsComments() {
    return false;
  }

  @Override
  default ScoringViews scoringViews(Function<ViewWriter, ScoringViews> inJava) {
    return inJava.apply(this);
  }
}
