package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.engine.Column;
import sqlgrad.sql.Row;

/** How files become tables on every engine. */
interface LoadingContract extends Fixture {
  private static byte[] images() {
    return new byte[] {0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 2, 0, (byte) 255, 51, 102};
  }

  private static byte[] labels() {
    return new byte[] {0, 0, 8, 1, 0, 0, 0, 2, 7, (byte) 200};
  }

  @Test
  default void readsIdxGzippedOrNot(@TempDir Path folder) throws IOException {
    Path labels = Files.write(folder.resolve("labels.gz"), labels());
    for (byte[] bytes : List.of(images(), gzip(images()))) {
      assertThat(
              db().load(
                      "digits",
                      List.of(Files.write(folder.resolve("images"), bytes)),
                      labels,
                      true))
          .isEqualTo(2);
      assertThat(
              query("SELECT id, pixels, label FROM digits ORDER BY id").stream()
                  .map(
                      row ->
                          List.of(
                              row.get("id"),
                              DoubleStream.of(row.vector("pixels"))
                                  .mapToObj(pixel -> (float) pixel)
                                  .toList(),
                              row.get("label"))))
          .containsExactly(List.of(1L, List.of(0f, 1f), 7), List.of(2L, List.of(0.2f, 0.4f), 200));
    }
    assertThat(
            db().engine().catalog().columns(db().engine().catalog().find("digits").orElseThrow()))
        .filteredOn(Column::key)
        .extracting(Column::name)
        .containsExactly("id");
    if (!db().engine().capabilities().distributed()) {
      refusal(() -> query("INSERT INTO digits SELECT * FROM digits"))
          .message()
          .containsIgnoringCase("duplicate key");
    }
  }

  @Test
  default void idxCutOffAnywhereLeavesTheTableAsItWas(@TempDir Path folder) throws IOException {
    query("CREATE TABLE digits AS SELECT 'old' AS kept");
    for (byte[] whole : List.of(images(), gzip(images()))) {
      for (int length = 0; length < whole.length; length++) {
        Path file = Files.write(folder.resolve("images"), Arrays.copyOf(whole, length));
        refusal(() -> db().load("digits", List.of(file), null, true))
            .hasMessageStartingWith(file + " is cut off");
      }
    }
    assertThat(column("SELECT kept FROM digits")).containsExactly("old");
  }

  @Test
  default void filesWithoutRowsLeaveTheTableAsItWas(@TempDir Path folder) throws IOException {
    query("CREATE TABLE t AS SELECT 'old' AS kept");
    Map<String, String> files =
        Map.of("a.jsonl", "", "a.json", "[]", "a.csv", "x,y\n", "a.sql", "-- end\n", "a.txt", "");
    for (Map.Entry<String, String> entry : files.entrySet()) {
      Path file = Files.writeString(folder.resolve(entry.getKey()), entry.getValue());
      refusal(() -> db().load("t", List.of(file), null, true))
          .hasMessage("there are no rows in " + file + ".");
    }
    assertThat(column("SELECT kept FROM t")).containsExactly("old");
  }

  @Test
  default void refusesIdxFilesThatDoNotMatch(@TempDir Path folder) throws IOException {
    Path images = Files.write(folder.resolve("images"), images());
    Path one = Files.write(folder.resolve("one"), new byte[] {0, 0, 8, 1, 0, 0, 0, 1, 7});
    Path page = Files.writeString(folder.resolve("page.idx"), "<html>Not found</html>");
    Path longer = Files.write(folder.resolve("longer"), Arrays.copyOf(images(), 21));
    refusal(() -> db().load("t", List.of(images), one, false))
        .hasMessageContaining("holds 2 images, and");
    refusal(() -> db().load("t", List.of(one), images, false))
        .hasMessageEndingWith("holds images, not labels.");
    refusal(() -> db().load("t", List.of(page), null, false))
        .hasMessageContaining("is not an IDX file");
    refusal(() -> db().load("t", List.of(longer), null, false))
        .hasMessageContaining("goes on after the 2 records");
    assertThat(db().hasTable("t")).isFalse();
  }

  @Test
  default void splitsScriptsAtTopLevelSemicolons(@TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("a [1].sql"),
            "\uFEFFSELECT ';'\r\nFROM t; /* ; */ DO $$ a; b $$;;\n-- end\n");
    db().load("t", List.of(script), null, false);
    assertThat(query("SELECT id, source, text FROM t ORDER BY id").stream().map(Row::values))
        .containsExactly(
            List.of(1L, "a [1].sql", "SELECT ';'\nFROM t"),
            List.of(2L, "a [1].sql", "/* ; */ DO $$ a; b $$"));
    refusal(() -> db().load("t", List.of(script), null, false))
        .hasMessageContaining("table t already exists");
  }

  @Test
  @Tag(LANGUAGE)
  default void aFileTrainsLikeTheTableMadeOfIt(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("q.csv"), "query\n\"select a, b\"\nselect c\nselect d\n");
    db().load("t", List.of(file), null, false);
    db().train("file").from(file.toString()).text("query").hidden(4).batch(4).epochs(1).run();
    db().train("table").from("t").text("query").hidden(4).batch(4).epochs(1).run();
    assertThat(weights("file")).isEqualTo(weights("table"));
  }

  @Test
  default void looseJsonIsTypedAsCsvIs(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.jsonl"),
            """
        {"size": 1.5, "day": "31/01/2025", "zip": "12345", "any": "x"}
        {"size": "n/a", "day": "01/02/2025", "zip": "99", "any": 2}
        """);
    db().load("t", List.of(file), null, false);
    assertThat(query("SELECT * FROM t ORDER BY id").stream().map(Row::values))
        .containsExactly(
            List.of(1L, 1.5, "2025-01-31", "12345", "x"),
            Arrays.asList(2L, null, "2025-02-01", "99", "2"));
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var stream = new GZIPOutputStream(packed)) {
      stream.write(bytes);
    }
    return packed.toByteArray();
  }
}
