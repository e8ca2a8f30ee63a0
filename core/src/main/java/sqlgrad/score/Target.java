package sqlgrad.score;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** Finds the column by which a model is judged. */
public final class Target {
  private Target() {}

  /** The scorer with the given column, else its own; an imported model may have neither. */
  public static Scorer of(Scorer scorer, @Nullable String given) {
    Version version = scorer.version().requireTarget();
    String column = given != null ? given : (String) version.row().get("target_column");
    if (column == null) {
      Row choice =
          scorer.engine().database().rows(scorer.template("encode/only_target.sql")).only();
      if (choice.get("message") instanceof String fault) {
        throw new SqlgradException(fault);
      }
      column = choice.text("guess");
    }
    return new Scorer(scorer.engine(), version.predicting(column), scorer.source());
  }
}
