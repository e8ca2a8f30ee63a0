package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** Whatever is done to a file, it is read or refused in one line, and a refusal changes nothing. */
class DamagedFileTest implements Fixture {
  private static final int TRIES = 40;

  @TempDir Path folder;
  @AutoClose private final Sqlgrad db = Sqlgrad.open("jdbc:duckdb:");

  @Override
  public Sqlgrad db() {
    return db;
  }

  @Test
  void anExportIsNeverReadDamaged() throws IOException {
    Path file = exported();
    byte[] whole = Files.readString(file).strip().getBytes(UTF_8);
    List<List<Row>> before = stored();
    var random = new Random(1);
    for (int i = 0; i < 5 * TRIES; i++) {
      Files.write(file, damage(whole, random));
      refusal(() -> db.importModel(file, null, true))
          .hasMessageMatching(
              ".*model.jsonl (is damaged|is not a model|was exported by a newer).*");
    }
    assertThat(stored()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "format":2                 | "format":3                    | newer sqlgrad (format 3)
          "nn_version_label"         | "points; DROP TABLE points"   | a table or a column that no model has
          "lr":                      | "lr) VALUES (1); --":         | a table or a column that no model has
          "epochs":1                 | "epochs":"1); DROP TABLE t"   | not the JSON that was written
          "task":"classify"          | "task":"../shop"              | not those of any model
          "target_type":"varchar"    | "target_type":"int); DROP"    | not those of any model
          "kind":"dense"             | "kind":"other"                | this sqlgrad does not know
          "inputs","size":8          | "inputs","size":7             | its layers do not fit together
          "slot":"value","i":7       | "slot":"value","i":6          | the tensor layer1.bias does not fit
          {"id":2                    | {"id":1                       | the list of labels does not fit
          """)
  void anExportWithAFreshChecksumIsStillOnlyData(String from, String to, String message)
      throws Exception {
    Path file = exported();
    String body =
        Files.readString(file)
            .replaceFirst("\\{\"sha256.*\n", "")
            .replaceFirst(Pattern.quote(from), to);
    String digest =
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(body.getBytes(UTF_8)));
    Files.writeString(file, body + "{\"sha256\":\"" + digest + "\"}");
    List<List<Row>> before = stored();
    refusal(() -> db.importModel(file, null, true)).hasMessageContaining(message);
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void anExportSurvivesGitAndEditorsAndOverwritesOnlyItsKind() throws IOException {
    Path file = exported();
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n") + "\r\n");
    db.importModel(file, "copy", false);
    assertThat(weights("copy")).isEqualTo(weights("m"));
    Path other = Files.writeString(folder.resolve("data.csv"), "a,b");
    refusal(() -> db.model("m").export(other))
        .hasMessageContaining("exists and is not an exported model");
    assertThat(other).hasContent("a,b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "images-idx3-ubyte",
        "images-idx3-ubyte.gz",
        "script.sql",
        "server.log",
        "server.log.gz",
        "server.csv",
        "server.json"
      })
  void otherFilesAreReadOrRefused(String name) throws IOException {
    byte[] whole = sample(name);
    Path file = Files.write(folder.resolve(name), whole);
    assertThat(db.load("t", List.of(file), null, false)).isEqualTo(2);
    var random = new Random(2);
    for (int i = 0; i < TRIES; i++) {
      List<Row> before = query("FROM t");
      Files.write(file, damage(whole, random));
      Throwable failure = catchThrowable(() -> db.load("t", List.of(file), null, true));
      if (failure != null) {
        assertThat(failure)
            .isInstanceOf(SqlgradException.class)
            .hasMessageNotContaining("\n")
            .hasMessageContaining(name);
        assertThat(query("FROM t")).isEqualTo(before);
      }
    }
  }

  private Path exported() {
    points(20);
    Path file = folder.resolve("model.jsonl");
    classifier("m").run().export(file);
    return file;
  }

  /** Cuts it off, drops a stretch of it, or changes a byte. */
  private static byte[] damage(byte[] whole, Random random) {
    int at = random.nextInt(whole.length - 2);
    byte[] damaged = whole.clone();
    switch (random.nextInt(3)) {
      case 0 -> damaged = Arrays.copyOf(whole, at);
      case 1 -> {
        int gap = 2 + random.nextInt(Math.min(200, whole.length - at - 2));
        damaged = Arrays.copyOf(whole, whole.length - gap);
        System.arraycopy(whole, at + gap, damaged, at, damaged.length - at);
      }
      default -> damaged[at] ^= (byte) (32 + random.nextInt(224));
    }
    return damaged;
  }

  private static byte[] sample(String name) throws IOException {
    byte[] images = {0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 1, 2, 3, 4, 5, 6, 7, 8};
    if (name.endsWith(".gz")) {
      var packed = new ByteArrayOutputStream();
      try (var gzip = new GZIPOutputStream(packed)) {
        gzip.write(sample(name.replace(".gz", "")));
      }
      return packed.toByteArray();
    }
    String line =
        switch (name) {
          case "script.sql" -> "SELECT 'a;b', $$c$$ /* d */ FROM \"é\";\n";
          case "server.log" ->
              "2025-01-01 10:00:00.000 UTC [7] ann@shop LOG:  statement: SELECT 1\n\tFROM t\n";
          case "server.csv" ->
              "2025-01-01 10:00:00.000 UTC,\"ann\",\"shop\",7,,s,1,,,,0,LOG,00000,\"statement: SELECT 1\",,,,,,,,,\"psql\"\n";
          case "server.json" ->
              "{\"timestamp\":\"2025-01-01 10:00:00.000 UTC\",\"session_id\":\"s\",\"message\":\"statement: SELECT 1\"}\n";
          default -> "";
        };
    return line.isEmpty() ? images : line.repeat(2).getBytes(UTF_8);
  }
}
