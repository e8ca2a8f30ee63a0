package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import sqlgrad.model.option.IfExists;

/** What each release stored, and what it answered then. The files have a README beside them. */
@SuppressWarnings("ImmutableEnumChecker") // The map cannot be changed.
enum ReleasedFormat {
  FORMAT1(Map.of("churn", 0.868165, "transformer", -16.209758)),
  FORMAT2(
      Map.of("churn", 0.972308, "spend", 31.438621, "odd", 2.518925, "transformer", -12.737358));

  private static final Map<String, String> COLUMNS =
      Map.of("churn", "probability", "spend", "prediction_high", "odd", "anomaly_score");

  /** What each exported model gives for one customer, or for one query. */
  private final Map<String, Double> answers;

  ReleasedFormat(Map<String, Double> answers) {
    this.answers = answers;
  }

  String resource(String file) {
    return "/" + name().toLowerCase(Locale.ROOT) + "/" + file;
  }

  byte[] read(String file) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(resource(file))) {
      return (file.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes();
    }
  }

  /** The exported models that an engine can hold. */
  List<String> exportsFor(Fixture fixture) {
    return answers.keySet().stream()
        .sorted()
        .filter(name -> fixture.hasArrays() || !name.equals("transformer"))
        .filter(name -> (fixture.hasArrays() && fixture.hasRoutines()) || !name.equals("spend"))
        .toList();
  }

  /** They answer as they did, wherever they are now. */
  void verifyExported(Fixture fixture) {
    fixture.query(
        "CREATE TABLE one AS SELECT 'pro' AS plan, 's3' AS shop, 12 AS spend, CAST('2024-06-01' AS DATE) AS joined, 'my bill was late' AS note, 'yes' AS churned");
    for (String name : exportsFor(fixture)) {
      Model model = fixture.db().model(name);
      if (name.equals("transformer")) {
        assertThat(
                model.score("SELECT plan FROM customers").stream()
                    .mapToDouble(row -> row.number("log_p"))
                    .sum())
            .isCloseTo(answers.get(name), within(1e-4));
      } else {
        model.predictInto("one", "by_" + name, IfExists.FAIL);
        assertThat(fixture.number("SELECT " + COLUMNS.get(name) + " FROM by_" + name))
            .as(name)
            .isCloseTo(answers.get(name), within(1e-5));
      }
    }
  }
}
