package sqlgrad.encode;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.load.Expectations;
import sqlgrad.load.Expectations.Expected;
import sqlgrad.load.Expectations.Use;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** Tells the reader of a file what a version wants of its columns. */
public final class Expecting {
  private Expecting() {}

  /** For a new model, from its rows of {@code nn_version_option}. */
  public static Expectations byOptions(Rows options) {
    Map<String, Expected> named = new HashMap<>();
    BiConsumer<String, Use> expect =
        (option, use) ->
            values(options, option).forEach(column -> named.put(column, new Expected(use, null)));
    expect.accept("features", Use.GUESS);
    expect.accept("exclude", Use.CARRY);
    expect.accept("split_by", Use.KEEP);
    expect.accept("target", Use.GUESS);
    for (String asked : values(options, "kind")) {
      String column = asked.replaceFirst("=[^=]*$", "");
      named.keySet().removeIf(column::equalsIgnoreCase);
      named.put(column, new Expected(use(asked.replaceFirst("(?s).*=", "")), null));
    }
    return new Expectations(named, values(options, "features").isEmpty() ? Use.GUESS : Use.CARRY);
  }

  /** For a trained one, from its rows of {@code nn_version} and {@code nn_version_feature}. */
  public static Expectations byFeatures(Row version, Rows features, @Nullable String splitBy) {
    Map<String, Expected> named = new HashMap<>();
    String decimal = null;
    if (splitBy != null) {
      named.put(splitBy, new Expected(Use.KEEP, null));
    }
    for (Row feature : features) {
      String spelling = (String) feature.get("spelling");
      decimal = "comma".equals(spelling) || "point".equals(spelling) ? spelling : decimal;
      if (Feature.of(feature).isUsed()) {
        named.put(feature.text("column_name"), new Expected(use(feature.text("kind")), spelling));
      }
    }
    if (version.get("target_column") instanceof String target) {
      boolean text = "varchar".equals(version.get("target_type"));
      named.put(target, new Expected(text ? Use.TEXT : Use.NUMBER, decimal));
    }
    return new Expectations(named, Use.CARRY);
  }

  private static Use use(String kind) {
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "number" -> Use.NUMBER;
      case "moment", "date" -> Use.MOMENT;
      case Encoder.VECTOR -> Use.KEEP;
      default -> Use.TEXT;
    };
  }

  private static List<String> values(Rows options, String name) {
    return options.where("name", name).stream()
        .filter(row -> row.get("value") != null)
        .map(row -> row.text("value"))
        .toList();
  }
}
