package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.Tokenizer;

/** A model holds no one's personal values. */
interface PrivacyContract extends Fixture {
  @Test
  default void noEdgeIsARowsNumberUnlessManyShareIt() {
    var random = new Random(1);
    table(
        "people",
        "account BIGINT, place INTEGER, storey INTEGER, y INTEGER",
        200,
        id -> List.of(100_000_000 + random.nextInt(900_000_000), 1000 + id, id % 3, id % 2));
    db().train("m")
        .from("people")
        .target("y")
        .features(List.of("account", "place", "storey"))
        .steps(0)
        .run();
    String edges = "SELECT count(*) FROM nn_version_input WHERE role = 'bin' AND ";
    assertThat(
            number(edges + "start IN (SELECT account FROM people UNION SELECT place FROM people)"))
        .isZero();
    assertThat(
            number(edges + "stop IN (SELECT account FROM people UNION SELECT place FROM people)"))
        .isZero();
    assertThat(column("SELECT stop FROM nn_version_input WHERE role = 'bin' AND stop > 1e6"))
        .isNotEmpty()
        .allMatch(edge -> ((Number) edge).doubleValue() % 500_000 == 0);
    assertThat(number(edges + "stop IN (1, 2)")).isEqualTo(2);
  }

  @Test
  default void anAccountThatRecursIsStillNotStored(@TempDir Path folder) throws IOException {
    table(
        "payments",
        "account BIGINT, iban VARCHAR, y INTEGER",
        120,
        id ->
            List.of(
                2_220_691_184L + id % 4 * 1_311_111_111L,
                "DE89 3704 0044 0532 013" + id % 4,
                id % 3));
    db().train("m").from("payments").target("y").steps(0).run().export(folder.resolve("m"));
    assertThat(Files.readString(folder.resolve("m")))
        .doesNotContain("DE89", "220691184", "531802295");
  }

  @Test
  default void addressesAndManyValuesAreDigestsAndRareOnesAreNowhere(@TempDir Path folder)
      throws IOException {
    table(
        "people",
        "mail VARCHAR, host VARCHAR, surname VARCHAR, town VARCHAR, y INTEGER",
        600,
        id ->
            List.of(
                "ann" + id % 4 + "@example.com",
                "10.0.0." + id % 5 + "/32",
                "Smith" + id % 150,
                id < 2 ? "Hamlet" : "Town" + id % 3,
                id % 5));
    db().train("m")
        .from("people")
        .target("y")
        .hidden(4)
        .steps(3)
        .validation(0)
        .run()
        .export(folder.resolve("m"));
    assertThat(Files.readString(folder.resolve("m")))
        .contains("Town1")
        .doesNotContainIgnoringCase("example.com", "10.0.0", "smith", "hamlet");

    table(
        "asked",
        "mail VARCHAR, host VARCHAR, surname VARCHAR, town VARCHAR",
        3,
        id ->
            List.of(
                id == 1 ? "ANN1@example.com " : "ann1@example.com",
                List.of("10.0.0.1/32", "10.0.0.1", "10.0.0.2").get(id),
                "x",
                "x"));
    double[] scores = predictions("m", "asked", "probability_1");
    assertThat(scores[0]).isEqualTo(scores[1]).isNotEqualTo(scores[2]);
  }

  @Test
  default void noStatisticComesFromFewerThanThreeRows() {
    table(
        "shops",
        "shop VARCHAR, y FLOAT8",
        300,
        id -> List.of("s" + (id < 100 ? id / 5 : id / 2), id / 7.0));
    db().train("m").from("shops").target("y").steps(0).validation(0).run();
    assertThat(query("SELECT entries FROM nn_version_input WHERE role = 'statistic'"))
        .singleElement()
        .satisfies(row -> assertThat(row.texts("entries")).hasSize(20));
  }

  @Test
  @Tag(LANGUAGE)
  default void aModelOfWordsKeepsNoNumberAddressOrRareWord() {
    String[] notes = {
      "Call 555-0100 today",
      "Call ann@example.com today",
      "Call https://example.com/a?b=1, www.example.com today",
      "pw swordfish swordfish swordfish 4111111111111111 hunter2 a@b"
    };
    Model model = languageModel("m", notes).tokenizer(Tokenizer.WORD).steps(0).run();
    assertThat(model.labels())
        .containsExactly("<s>", "</s>", "<unk>", "<address>", "call", "today");
    assertThat(model.score(notes[2] + " 4x4!").stream().map(row -> row.text("token")))
        .containsExactly("call", "<address>", "<address>", "today", "<num>", "!", "</s>");
    assertThat(
            languageModel("kept", notes)
                .tokenizer(Tokenizer.WORD)
                .keepLiterals(true)
                .steps(0)
                .run()
                .labels())
        .contains("hunter2", "swordfish", "example");
  }
}
