package sqlgrad.store;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.Expecting;
import sqlgrad.encode.SourceReader;
import sqlgrad.engine.Version;
import sqlgrad.load.Expectations;
import sqlgrad.load.Source;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What the shared statements read of a version: each of its columns, and each option as {@code
 * option_} and its name. It reads the stored tables once, when it first needs to.
 */
public final class VersionValues implements Template.Values {
  private final ModelStore store;
  private final int id;
  private @Nullable Row row;
  private @Nullable Version version;
  private @Nullable Map<Option, String> options;
  private @Nullable Rows features;

  public VersionValues(ModelStore store, int id) {
    this.store = store;
    this.id = id;
  }

  public VersionValues(ModelStore store, Version version) {
    this(store, version.id());
    this.version = version;
    this.row = version.row();
  }

  public Version version() {
    if (version == null) {
      version = store.version(row());
    }
    return version;
  }

  public @Nullable String option(Option option) {
    if (options == null) {
      options = store.options(id);
    }
    return options.get(option);
  }

  public boolean isSet(Option flag) {
    return "true".equals(option(flag));
  }

  /** What it takes the columns of a file for: by its features or, until it has any, its options. */
  public Expectations expectations() {
    if (row().text("task").equals("language")) {
      return Expectations.NONE;
    }
    return features().isEmpty()
        ? Expecting.byOptions(store.rows(StoredTable.VERSION_OPTION, id))
        : Expecting.byFeatures(row(), features(), option(Option.SPLIT_BY));
  }

  private Rows features() {
    features = features == null ? store.rows(StoredTable.VERSION_FEATURE, id) : features;
    return features;
  }

  /** How the version reads a source. */
  public SourceReader reader(Source source) {
    return SourceReader.of(store.owner(), version(), features(), source);
  }

  @Override
  public @Nullable Sql of(String name, Template files) {
    if (name.equals("version")) {
      return Sql.of("{}", id);
    } else if (name.startsWith("option_")) {
      return literal(Option.named(name.substring("option_".length())).orElseThrow());
    }
    return StoredTable.VERSION.fields().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .map(field -> typed(row().get(name), field.type().sql))
        .orElse(null);
  }

  private Sql literal(Option option) {
    String text = option(option);
    return switch (option.domain().kind()) {
      case FLAG -> Sql.of("{}", isSet(option));
      case WHOLE -> typed(text == null ? null : Long.valueOf(text), option.domain().type());
      case NUMBER -> typed(text == null ? null : Double.valueOf(text), option.domain().type());
      default -> typed(text, option.domain().type());
    };
  }

  /** A NULL has no type of its own, and PostgreSQL would take a fraction for a decimal. */
  private static Sql typed(@Nullable Object value, String type) {
    return Sql.of(
        value == null || value instanceof Double ? "CAST({} AS " + type + ")" : "{}", value);
  }

  private Row row() {
    if (row == null) {
      row = store.rows(StoredTable.VERSION, id).only();
    }
    return row;
  }
}
