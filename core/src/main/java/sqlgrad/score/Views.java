package sqlgrad.score;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Lease;
import sqlgrad.engine.ScoringViews;
import sqlgrad.engine.Version;
import sqlgrad.engine.ViewWriter;
import sqlgrad.load.Expectations;
import sqlgrad.load.Loader;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.ModelStore;

/**
 * The views that score with a model. Each says in its comment what it was made from, and which
 * signature it suits. PostgreSQL has routines that do the same.
 */
public record Views(Engine engine, ViewWriter writer) implements ScoringViews {
  private static final String BETWEEN = " on the rows of ";

  /** The rest of a comment. A view of format 1 has no signature. */
  private static final Pattern MADE_FROM =
      Pattern.compile("(?s)(.*), as definition ([-0-9a-f]+)(?:, for signature (\\d+))?");

  private record View(Name name, String source, String seal, @Nullable String signature) {}

  public static ScoringViews of(Engine engine) {
    return engine.catalog().scoringViews(writer -> new Views(engine, writer));
  }

  /** Makes a view, once it is clear that the names allow it. */
  public static void create(Scorer scorer, String view, boolean replace, boolean embedding) {
    Source source = scorer.source();
    if (source.isFile()) {
      throw new SqlgradException(
          "a view cannot score a file. Load " + source.title() + " into a table first.");
    }
    source.requireOther(scorer.engine(), view);
    scorer.version().requireColumns();
    scorer.reader().used().forEach(feature -> feature.in(source));
    Name fresh = Loader.newName(scorer.engine(), view);
    of(scorer.engine())
        .create(
            scorer.version().model(),
            source.address(),
            scorer.engine().catalog().find(view).orElse(fresh),
            replace,
            embedding);
  }

  @Override
  public void create(String model, String address, Name view, boolean replace, boolean embedding) {
    Source source = open(address);
    List<Column> shown = source.columns();
    if (!replace && engine.catalog().find(view.quoted()).isPresent()) {
      View own =
          own(engine, model).stream()
              .filter(other -> engine.catalog().find(other.name.quoted()).equals(Optional.of(view)))
              .filter(other -> isUntouched(other) && other.source.equals(address))
              .findFirst()
              .orElseThrow(
                  () ->
                      new SqlgradException(
                          view.last() + " already exists. Choose another name, or use --replace."));
      shown = Prediction.sourceColumns(columnsOf(own), source);
    }
    define(new ModelStore(engine).published(model), view, source, shown, embedding);
  }

  @Override
  public void refresh(String model) {
    Version version = new ModelStore(engine).published(model);
    List<View> views = own(engine, model);
    Predicate<View> suits = view -> version.row().text("signature").equals(view.signature);
    if (views.stream().anyMatch(suits)) {
      engine.inference().serveViews(version);
    }
    for (View view : views.stream().filter(suits.negate()).toList()) {
      try {
        rewrite(version, view);
      } catch (SqlgradException e) {
        throw new SqlgradException(
            "view " + view.name + " cannot switch, so the model stays as it was: " + e.getMessage(),
            e);
      }
    }
  }

  @Override
  public List<String> upgrade() {
    List<String> warnings = new ArrayList<>();
    var store = new ModelStore(engine);
    for (String model : store.names()) {
      for (View view : own(engine, model)) {
        try (Lease lease = engine.lease(model)) {
          lease.hold(() -> rewrite(store.published(model), view));
        } catch (SqlgradException e) {
          warnings.add("The view " + view.name + " was not upgraded: " + e.getMessage());
        }
      }
    }
    return warnings;
  }

  public static List<String> names(Engine engine, String model) {
    return own(engine, model).stream().map(view -> view.name.toString()).toList();
  }

  /** Drops those of every model in the schema, even one that is gone. */
  public static void dropAll(Engine engine) {
    engine.catalog().views().stream()
        .filter(view -> view.text("comment").startsWith(COMMENT + engine.schema().quoted() + ".\""))
        .forEach(view -> engine.database().execute("DROP VIEW {}", name(view)));
  }

  private void rewrite(Version version, View view) {
    if (!isUntouched(view)) {
      throw new SqlgradException(
          "it was edited, or its source renamed. Drop it, or make it again with predict --view --replace.");
    } else if (version.task() == Task.LANGUAGE) {
      throw new SqlgradException("a language model predicts no column. Drop the view first.");
    }
    Source source = open(view.source);
    List<String> names = columnsOf(view);
    define(
        version,
        view.name,
        source,
        Prediction.sourceColumns(names, source),
        names.get(names.size() - 1).equals(Prediction.EMBEDDING));
  }

  private Source open(String address) {
    if (Source.isQuery(address) && !writer.trustsComments()) {
      throw new SqlgradException(
          "on %s, a view cannot score a query. Make a view of the query, and name that."
              .formatted(engine.capabilities().name()));
    }
    return Source.open(engine, address, FileOptions.DEFAULT, Expectations.NONE);
  }

  private void define(
      Version version, Name view, Source source, List<Column> shown, boolean embedding) {
    Sql query =
        Prediction.of(new Scorer(engine, version, source), shown, Inference.Use.VIEW, embedding);
    engine.inference().serveViews(version);
    writer.replaceView(view, query);
    writer.comment(
        view,
        prefix(engine, version.model())
            + "%s, as definition %s, for signature %s"
                .formatted(source.address(), seal(view), version.row().text("signature")));
    // A view that has come to read itself fails here, while it can still be rolled back.
    engine.database().execute(engine.syntax().first(0, Sql.of("SELECT * FROM {}", view)));
  }

  /** The columns that a view was made with. Its grants must not come to cover one added since. */
  private List<String> columnsOf(View view) {
    Sql query =
        Sql.of(
            "SELECT COLUMN_NAME AS name FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = {} AND TABLE_NAME = {} ORDER BY ORDINAL_POSITION",
            view.name.qualifier(),
            view.name.last());
    return engine.database().rows(query).texts("name");
  }

  private static List<View> own(Engine engine, String model) {
    List<View> views = new ArrayList<>();
    String prefix = prefix(engine, model);
    for (Row row : engine.catalog().views()) {
      String comment = row.text("comment");
      if (comment.startsWith(prefix)) {
        Matcher rest = MADE_FROM.matcher(comment.substring(prefix.length()));
        views.add(
            rest.matches()
                ? new View(name(row), rest.group(1), rest.group(2), rest.group(3))
                : new View(name(row), "", "", null));
      }
    }
    return views;
  }

  /** Rewriting an edited view would drop a filter, and keep the grants that counted on it. */
  private boolean isUntouched(View view) {
    return view.seal.equals(seal(view.name));
  }

  private String seal(Name view) {
    byte[] definition = writer.definitionOf(view).getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(definition).toString();
  }

  private static String prefix(Engine engine, String model) {
    return COMMENT + engine.schema().child(model).quoted() + BETWEEN;
  }

  private static Name name(Row view) {
    return Name.of(view.text("schema_name"), view.text("name"));
  }
}
