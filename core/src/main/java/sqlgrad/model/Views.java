package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Loader;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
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
    List<Column> shown = source.columns();
    if (existing.isPresent() && !replace) {
      Row own =
          own().stream()
              .filter(row -> engine.catalog().find(name(row).quoted()).equals(existing))
              .filter(row -> isUntouched(row) && sourceOf(row).equals(source.relation().toString()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new SqlgradException(
                          view + " already exists. Choose another name, or use --replace."));
      shown = shownBy(own, source);
    }
    define(existing.orElse(fresh), source, shown);
  }

  /** Rewrites them for the version that has just been published. */
  void refresh() {
    for (Row view : own()) {
      try {
        rewrite(view);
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

  /**
   * Rewrites every model's views as this sqlgrad would, and returns a warning for each that stays.
   */
  static List<String> upgradeAll(Engine engine) {
    List<String> warnings = new ArrayList<>();
    for (String model : new Store(engine).names()) {
      var views = new Views(engine, model);
      for (Row view : views.own()) {
        try (Lease lease = engine.lease(model)) {
          lease.hold(() -> views.rewrite(view));
        } catch (SqlgradException e) {
          warnings.add("The view " + name(view) + " was not upgraded: " + e.getMessage());
        }
      }
    }
    return warnings;
  }

  private void rewrite(Row view) {
    if (!isUntouched(view)) {
      throw new SqlgradException(
          "it was edited, or its source renamed. Drop it, or make it again with predict --view --replace.");
    } else if (Stored.published(engine, model).task() == Task.LANGUAGE) {
      throw new SqlgradException("a language model predicts no column. Drop the view first.");
    }
    Source source = Source.open(engine, sourceOf(view), FileOptions.DEFAULT);
    define(name(view), source, shownBy(view, source));
  }

  private void define(Name view, Source source, List<Column> shown) {
    engine
        .catalog()
        .replaceView(view, Prediction.forView(Stored.published(engine, model), source, shown));
    engine.catalog().comment(view, prefix() + source.relation() + seal(view));
    // A view that has come to read itself fails here, while it can still be rolled back.
    engine.database().execute(engine.syntax().first(0, Sql.of("SELECT * FROM {}", view)));
  }

  /** The columns that a view was made with. Its grants must not come to cover one added since. */
  private List<Column> shownBy(Row view, Source source) {
    Sql query =
        Sql.of(
            "SELECT COLUMN_NAME AS name FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = {} AND TABLE_NAME = {} ORDER BY ORDINAL_POSITION",
            view.text("schema_name"),
            view.text("name"));
    return Prediction.sourceColumns(
        engine.database().rows(query).stream().map(column -> column.text("name")).toList(), source);
  }

  private String sourceOf(Row view) {
    String comment = view.text("comment");
    return comment.substring(prefix().length(), comment.lastIndexOf(SEAL));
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
