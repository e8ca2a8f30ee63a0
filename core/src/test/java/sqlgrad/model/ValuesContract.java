package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.RandomTable.Writer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** A value is read one way, by every route, and what cannot be read is said. */
interface ValuesContract extends Fixture {
  @Test
  default void readsNumbersAsPeopleWriteThem() {
    reads(
        "nn_read_number(cell, spelling)",
        """
        1234.5|point|1234.5 ~ $1,234.50|point|1234.5 ~ 1.234,50 €|point|1234.5 ~ 1 234 567|point|1234567 ~ 1'234.5|point|1234.5
        1,250|point|1250 ~ 1,250|comma|1.25 ~ 1.250|point|1.25 ~ 1.250|comma|1250 ~ 0.125|comma|0.125 ~ 0,125|point|0.125
        12,5|point|12.5 ~ 1,234.5|comma|1234.5 ~ 1.234.567|point|1234567 ~ 1.250e0|comma|1.25 ~ 12.5%|point|0.125
        ($5.00)|point|-5 ~ 5-|point|-5 ~ −5|point|-5 ~ -$5|point|-5 ~ 1e-400|point|0 ~ 1E+100|point|1e100 ~ 007|point|7
        t|boolean|1 ~ No|boolean|0 ~ 0.5|boolean|0.5 ~ no|point| ~ 90 kg|point| ~ 1,2,3|point| ~ 1.2.3|point| ~ NaN|point| ~ -|point|
        """);
  }

  @Test
  default void readsDatesInTheOrderThatItIsGiven() {
    reads(
        "nn_read_moment(cell, spelling) / 86400",
        """
        1970-02-01|point|31 ~ 1970/2/1|point|31 ~ 01/02/1970|dmy|31 ~ 01/02/1970|mdy|1 ~ 01/02/1970|point| ~ 1.2.70|mdy|31
        13/01/1970|mdy|12 ~ 1/13/70 12:00|dmy|12.5 ~ 1-1-00|dmy|10957 ~ 1970-01-02T06:00:00+06:00|dmy|1 ~ 31/02/1970|dmy| ~ soon|dmy|
        13/01/1970|point|12 ~ 70-02-01|ymd|31 ~ 1970-01-02 01:00:00 +01:00|point|1
        """);
  }

  @Test
  default void readsTimesAndIntervalsAsSeconds() {
    reads(
        "nn_read_duration(cell)",
        """
        01:02:03.5||3723.5 ~ 1:02||3720 ~ 100:00:00||360000 ~ -00:01:00||-60 ~ 12:30 AM||1800 ~ 1:00 pm||46800 ~ 12:00:00+02||43200
        1 day||86400 ~ 2 days, 0:00:01||172801 ~ -1 days +01:00:00||-82800 ~ 1 year 2 mons||36741600 ~ 1 month||2592000 ~ noon|| ~ 5||
        """);
  }

  private void reads(String call, String cases) {
    List<List<String>> all =
        Stream.of(cases.strip().split(" ~ |\n", -1))
            .map(one -> List.of(one.split("\\|", -1)))
            .toList();
    List<Row> read =
        db().engine()
            .database()
            .rows(
                "SELECT cell, {}."
                    + call
                    + " AS x FROM (VALUES {}) AS cases (n, cell, spelling) ORDER BY n",
                db().engine().schema(),
                Sql.rows(all, one -> List.of(all.indexOf(one), one.get(0), one.get(1))))
            .list();
    assertThat(
            read.stream()
                .map(
                    row ->
                        row.get("cell")
                            + " is "
                            + (row.get("x") == null ? "" : (float) row.number("x"))))
        .containsExactlyElementsOf(
            all.stream()
                .map(
                    one ->
                        one.get(0)
                            + " is "
                            + (one.get(2).isEmpty() ? "" : (float) Double.parseDouble(one.get(2))))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(longs = 1)
  default void aRandomTableScoresTheSameByEveryRoute(long seed, @TempDir Path folder)
      throws IOException {
    RandomTable.of(seed, 60).create(this, "past", null);
    Model model = linear("past").run();
    assertThat(kinds(model)).isEqualTo("unused number category number moment duration");
    RandomTable rows = RandomTable.of(seed + 100, 6);
    rows.create(this, "typed", null);
    double[] expected = scores(model, "typed");

    for (Writer writer : Writer.values()) {
      List<String> sources = new ArrayList<>();
      sources.add(rows.csv(folder.resolve("rows.data"), writer).toString());
      // Only the reader of files knows a date that training did not, and T-SQL composes no accents.
      boolean plainDates =
          writer != Writer.AMERICAN
              && writer != Writer.GERMAN
              && (hasArrays() || writer != Writer.CARELESS);
      if (plainDates || hasArrays()) {
        sources.add(Files.write(folder.resolve("rows.jsonl"), rows.json(writer)).toString());
      }
      if (plainDates) {
        rows.create(this, "text_" + writer.name().toLowerCase(Locale.ROOT), writer);
        sources.add("text_" + writer.name().toLowerCase(Locale.ROOT));
      }
      for (String source : sources) {
        assertThat(scores(model, source))
            .as("%s of %s", source, writer)
            .containsExactly(expected, within(1e-2));
      }
      for (int i = 0; i < 2 && plainDates && hasRoutines(); i++) {
        assertThat(predictRow(rows.json(writer).get(i)))
            .as("a row of %s", writer)
            .isCloseTo(expected[i], within(1e-2));
      }
    }
  }

  @Test
  default void oneRowOfAFileNeverChangesAnother(@TempDir Path folder) throws IOException {
    String past =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    "%d,%d;%02d/%02d/25;%s;%d"
                        .formatted(
                            i * 50,
                            i % 7,
                            i % 28 + 1,
                            i % 12 + 1,
                            i % 2 == 0 ? "1.10" : "beta",
                            i * 3))
            .collect(Collectors.joining("\n", "price;day;version;y\n", ""));
    List<String> notices = new ArrayList<>();
    Model model = linear(write(folder, past)).run().listener(hearing(notices));

    double alone = scores(model, write(folder, "price;day;version\n1.250;01/02/25;1.10"))[0];
    assertThat(notices).isEmpty();
    double[] among =
        scores(
            model,
            write(
                folder,
                "price;day;version\n1.250;01/02/25;1.10\nask;never;1.1\n99999.5;01/13/25;NA"));

    assertThat(among[0])
        .isEqualTo(alone)
        .isEqualTo(scores(model, write(folder, "price,day,version\n1250,2025-02-01,1.10"))[0]);
    assertThat(notices)
        .containsExactly(
            "Column \"day\": 1 unreadable, such as \"never\"; taken as missing.",
            "Column \"price\": 1 far outside the training range, such as 99999.5.",
            "Column \"price\": 1 unreadable, such as \"ask\"; taken as missing.",
            "Column \"version\": 1 unseen or rare in training, such as \"1.1\"; taken as any other value.");
    refusal(() -> scores(model, write(folder, "price,day,version\n1.250,,\n2.5,,\n3.5,,")))
        .hasMessageContaining(
            "seems to need --decimal point, and the model learnt from --decimal comma");
    if (hasRoutines()) {
      String row = "{\"price\": %s, \"day\": \"01/02/25\", \"version\": \"1.10\"}";
      assertThat(predictRow(row.formatted("\"1.250\""))).isCloseTo(alone, within(1e-3));
      assertThat(predictRow(row.formatted("1.251")))
          .isEqualTo(predictRow(row.formatted("\"1,251\"")));
    }
  }

  @Test
  default void columnsAreTakenForWhatTheyAre(@TempDir Path folder) throws IOException {
    String file =
        write(
            folder,
            IntStream.range(0, 40)
                .mapToObj(
                    i ->
                        "%d,%d,%s,%s,%d,same,0%d/02/2025,%s"
                            .formatted(
                                i + 1,
                                40 + i * 7 % 40,
                                i == 3 ? "ask" : i * 31,
                                i % 3 == 0 ? "Y" : "N",
                                i % 4,
                                i % 9 + 1,
                                i == 5 ? "pending" : i * 1.5))
                .collect(Collectors.joining("\n", "line,area,price,paid,zip,flat,day,y\n", "")));
    List<String> notices = new ArrayList<>();
    Supplier<Training> training = () -> linear(file).exclude(List.of("day")).replace(true);

    Model model = training.get().kind("ZIP", "category").listener(hearing(notices)).run();

    assertThat(kinds(model)).isEqualTo("unused number number number category unused");
    assertThat(notices)
        .contains(
            "Task: regress, as the target is a quantity.",
            "Column \"price\": 1 unreadable, such as \"ask\"; taken as missing.",
            "Column \"y\": 1 unreadable, such as \"pending\"; skipped.");
    refusal(() -> training.get().features(List.of("area", "flat")).run())
        .hasMessage("a column that was asked for yields nothing. \"flat\": constant.");
    refusal(() -> training.get().kind("paid", "date").run())
        .hasMessageContaining("\"paid\": no value reads as a date");
    refusal(() -> training.get().kind("zap", "number").run())
        .hasMessageStartingWith("--kind zap=number must be a column of");
  }

  @Test
  default void aLabelIsKnownInAnySpelling(@TempDir Path folder) throws IOException {
    Function<String, String> labelled =
        labels ->
            write(
                folder,
                IntStream.range(0, 24)
                    .mapToObj(i -> i % 2 + i / 100.0 + "," + labels.split("/", -1)[i % 4])
                    .collect(Collectors.joining("\n", "x,y\n", "")));
    Model model = linear(labelled.apply("f/t/FALSE/Yes")).run();
    assertThat(model.labels()).containsExactly("false", "true");
    assertThat(model.evaluate(labelled.apply("0/1/n/on")))
        .isEqualTo(model.evaluate(labelled.apply("false/true/false/true")));

    Model pets = linear(labelled.apply("cat/dog/cat/dog")).replace(true).run();
    assertThat(pets.evaluate(labelled.apply("Cat/DOG/cat/dog")))
        .isEqualTo(pets.evaluate(labelled.apply("cat/dog/cat/dog")));
    refusal(() -> pets.evaluate(labelled.apply("chat/chien/chat/chien")))
        .hasMessageEndingWith("They are such as \"chat\", and its own such as \"cat\".");
  }

  @Test
  @Tag(ROUTINES)
  default void extremeNumbersAndLikeCategoriesScoreAsTheirNeighbours() {
    query("CREATE TABLE past (id INTEGER PRIMARY KEY, x DOUBLE PRECISION, c VARCHAR, y INTEGER)");
    List<String> categories = List.of("ab", "AB", "Oslo", "2.0");
    query(
        "INSERT INTO past VALUES {}",
        Sql.rows(
            IntStream.range(0, 40).boxed().toList(),
            i -> List.of(i, i * 1e30, categories.get(i % 4), i)));
    linear("past").run();
    BiFunction<String, String, Double> score =
        (x, c) -> predictRow("{\"x\": %s, \"c\": \"%s\"}".formatted(x, c));

    assertThat(score.apply("1e-300", " OSLO")).isEqualTo(score.apply("0", "Oslo"));
    assertThat(score.apply("\"Infinity\"", "2")).isEqualTo(score.apply("1e200", "2.0"));
    assertThat(score.apply("0", "ab  "))
        .isEqualTo(score.apply("0", "ab"))
        .isNotEqualTo(score.apply("0", "AB"));
    assertThat(score.apply("0", "Ab")).isEqualTo(score.apply("0", "unseen"));
  }

  private Training linear(String source) {
    return db().train("m").from(source).target("y").hidden(List.of()).steps(2).validation(0);
  }

  private double predictRow(String json) {
    return Double.parseDouble(
        column("SELECT prediction FROM nn_predict_row('m', {})", json).get(0).toString());
  }

  private static double[] scores(Model model, String source) {
    List<Row> scored = new ArrayList<>();
    model.predict(source, (columns, rows) -> rows.forEachRemaining(scored::add));
    if (scored.get(0).columns().contains("id")) {
      scored.sort(Comparator.comparingLong(row -> row.count("id")));
    }
    return scored.stream().mapToDouble(row -> row.number("prediction")).toArray();
  }

  private static String kinds(Model model) {
    return String.join(" ", model.features().stream().map(row -> row.text("kind")).toList());
  }

  private static String write(Path folder, String text) {
    try {
      return Files.writeString(folder.resolve("rows.csv"), text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Listener hearing(List<String> notices) {
    return new Listener() {
      @Override
      public void notice(String message) {
        notices.add(message);
      }
    };
  }
}
