package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Loader;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The views that score with a model. Each says in its comment what it was made from. */
record Views(Engine engine, String model) {
  private static final String OPENING = "Scores of the sqlgrad model ";
  private static final String SEAL = ", as definition ";
  private static final String BETWEEN = " on the rows of ";

  void create(String view, Source source, boolean replace) {
    if (source.isFile()) {
      throw new SqlgradException(
          "a view cannot score a file. Load " + source.title() + " into a table first.");
    }
    source.requireOther(engine, view);
    Name fresh = Loader.newName(engine, view);
    Optional<Name> existing = engine.catalog().find(view);
    boolean own =
        existing.isPresent()
            && own().stream()
                .anyMatch(
                    row ->
                        engine.catalog().find(name(row).quoted()).equals(existing)
                            && isUntouched(row));
    if (existing.isPresent() && !own && !replace) {
      throw new SqlgradException(view + " already exists. Choose another name, or use --replace.");
    }
    define(existing.orElse(fresh), Stored.published(engine, model), source);
  }

  /** Rewrites them for the version that has just been published. */
  void refresh() {
    for (Row view : own()) {
      Stored published = Stored.published(engine, model);
      try {
        if (!isUntouched(view)) {
          throw new SqlgradException(
              "it was edited, or its source renamed. Drop it, or make it again with predict --view --replace.");
        } else if (published.task() == Task.LANGUAGE) {
          throw new SqlgradException("a language model predicts no column. Drop the view first.");
        }
        String comment = view.text("comment");
        define(
            name(view),
            published,
            Source.open(
                engine,
                comment.substring(prefix().length(), comment.lastIndexOf(SEAL)),
                FileOptions.DEFAULT));
      } catch (SqlgradException e) {
        throw new SqlgradException(
            "view "
                + name(view)
                + " cannot switch, so the model stays as it was: "
                + e.getMessage(),
            e);
      }
    }
  }

  private void define(Name view, Stored published, Source source) {
    engine.catalog().replaceView(view, Prediction.byName(published, source).query());
    engine.catalog().comment(view, prefix() + source.relation() + seal(view));
    // A view that has come to read itself fails here, while it can still be rolled back.
    engine.database().execute(engine.syntax().first(0, Sql.of("SELECT * FROM {}", view)));
  }

  List<String> names() {
    return own().stream().map(view -> name(view).toString()).toList();
  }

  /** Drops those of every model in the schema, even one that is gone. */
  static void dropAll(Engine engine) {
    engine.catalog().views().stream()
        .filter(view -> view.text("comment").startsWith(OPENING + engine.schema().quoted() + ".\""))
        .forEach(view -> engine.database().execute(Sql.of("DROP VIEW {}", name(view))));
  }

  private List<Row> own() {
    return engine.catalog().views().stream()
        .filter(view -> view.text("comment").startsWith(prefix()))
        .toList();
  }

  /** Rewriting an edited view would drop a filter, and keep the grants that counted on it. */
  private boolean isUntouched(Row view) {
    return view.text("comment").endsWith(seal(name(view)));
  }

  private String seal(Name view) {
    return SEAL + UUID.nameUUIDFromBytes(engine.catalog().definitionOf(view).getBytes(UTF_8));
  }

  private String prefix() {
    return OPENING + engine.schema().child(model).quoted() + BETWEEN;
  }

  private static Name name(Row view) {
    return Name.of(view.text("schema_name"), view.text("name"));
  }
}
