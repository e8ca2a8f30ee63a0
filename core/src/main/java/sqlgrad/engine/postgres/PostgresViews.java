package sqlgrad.engine.postgres;

import sqlgrad.engine.ScoringViews;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;

/** Calls the routines in {@code scoring_views.sql}. */
record PostgresViews(Database database, Name schema) implements ScoringViews {
  @Override
  public void create(String model, String source, Name view, boolean replace, boolean embedding) {
    database.execute(
        "SELECT {}.nn_make_view({}, {}, {}.nn_view_name({}), {}, {})",
        schema,
        model,
        source,
        schema,
        view.quoted(),
        replace,
        embedding);
  }

  @Override
  public void refresh(String model) {
    database.execute("SELECT {}.nn_refresh_views({})", schema, model);
  }
}
