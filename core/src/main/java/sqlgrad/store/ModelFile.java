package sqlgrad.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Script;
import sqlgrad.sql.SqlgradException;

/**
 * A model as JSON Lines: a header, then each table's name followed by its rows, then the SHA-256 of
 * all the lines before.
 *
 * @param name the one that it was exported under
 */
public record ModelFile(Path file, String name, int format) implements ModelRows {
  private static final String OPENING = "{\"sqlgrad\":\"model\",";
  private static final String CLOSING = "{\"sha256\":";
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * The file appears whole or not at all, and takes the place of nothing but another export. Like
   * any temporary file, it is readable by its owner alone.
   */
  public static void write(Path file, String name, ModelRows contents) {
    try {
      if (Files.exists(file)
          && !(Files.isRegularFile(file) && (Files.size(file) == 0 || opensAsOne(file)))) {
        throw new SqlgradException(
            file + " exists and is not an exported model. Choose another name.");
      }
      Path partial = Files.createTempFile(file.toAbsolutePath().getParent(), "sqlgrad", ".part");
      try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE);
          Writer text = new BufferedWriter(Channels.newWriter(channel, UTF_8))) {
        writeLines(text, name, contents);
        text.flush();
        channel.force(true);
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (NoSuchFileException e) {
      throw new SqlgradException("cannot write " + file + ": its folder does not exist.", e);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    } catch (UncheckedIOException e) {
      throw cannotWrite(file, requireNonNull(e.getCause()));
    }
  }

  private static SqlgradException cannotWrite(Path file, IOException cause) {
    return new SqlgradException(
        "cannot write " + file + ": " + SqlgradException.reason(cause), cause);
  }

  /** Reads the whole file once, to be sure that it is as it was written. */
  public static ModelFile open(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SqlgradException("there is no file " + file + ".");
    }
    return reading(
        file,
        lines -> {
          if (!opensAsOne(file)) {
            throw new SqlgradException(file + " is not a model that sqlgrad exported.");
          }
          String line = lines.next();
          JsonNode header = JSON.readTree(line);
          if (header.path("format").asInt() > Script.FORMAT) {
            throw new SqlgradException(
                "%s was exported by a newer sqlgrad (format %d). Upgrade sqlgrad."
                    .formatted(file, header.path("format").asInt()));
          }
          MessageDigest digest = sha256();
          for (; lines.hasNext(); line = lines.next()) {
            add(digest, line);
          }
          if (!line.equals(closing(digest))) {
            throw damaged(
                file,
                line.startsWith(CLOSING)
                    ? "it does not match its checksum, so it was changed"
                    : "it is cut off");
          }
          return new ModelFile(file, header.path("name").asText(), header.path("format").asInt());
        });
  }

  @Override
  public void forEach(BiConsumer<StoredTable, Map<String, Object>> reader) {
    reading(
        file,
        lines -> {
          lines.next();
          StoredTable table = null;
          for (String line = lines.next(); lines.hasNext(); line = lines.next()) {
            if (table == null || line.startsWith("\"")) {
              String named = JSON.readValue(line, String.class);
              table = find(StoredTable.exported(), StoredTable::sqlName, named);
            } else {
              reader.accept(table, row(table, line));
            }
          }
          return this;
        });
  }

  private Map<String, Object> row(StoredTable table, String line) throws IOException {
    Map<String, Object> values = new HashMap<>();
    List<Field> fields =
        table.fields(format).stream().filter(field -> !LOCAL.contains(field.name())).toList();
    try (JsonParser parser = JSON.createParser(line)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        Field field = find(fields, Field::name, key);
        parser.nextToken();
        values.put(key, JSON.readValue(parser, field.type().java));
      }
    }
    return values;
  }

  private <T> T find(List<T> known, Function<T, String> nameOf, @Nullable String wanted) {
    return known.stream()
        .filter(candidate -> nameOf.apply(candidate).equals(wanted))
        .findFirst()
        .orElseThrow(() -> damaged(file, "it holds a table or a column that no model has"));
  }

  private static void writeLines(Writer text, String name, ModelRows contents) throws IOException {
    MessageDigest digest = sha256();
    Consumer<Object> lines =
        value -> {
          try {
            String line = JSON.writeValueAsString(value);
            add(digest, line);
            text.append(line).append('\n');
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    lines.accept(
        JSON.createObjectNode()
            .put("sqlgrad", "model")
            .put("format", Script.FORMAT)
            .put("name", name));
    Set<StoredTable> begun = new HashSet<>();
    contents.forEach(
        (table, values) -> {
          if (begun.add(table)) {
            lines.accept(table.sqlName());
          }
          lines.accept(values);
        });
    text.append(closing(digest)).append('\n');
  }

  private interface Reading {
    ModelFile read(Iterator<String> lines) throws IOException;
  }

  /** Line ends, blank lines and a byte-order mark are an editor's or Git's, and do not count. */
  private static ModelFile reading(Path file, Reading reading) {
    try (Stream<String> lines = Files.lines(file)) {
      return reading.read(
          lines
              .map(line -> line.replaceFirst("^\uFEFF", "").strip())
              .filter(line -> !line.isEmpty())
              .iterator());
    } catch (JsonProcessingException e) {
      throw damaged(file, "a line of it is not the JSON that was written");
    } catch (IOException | UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? damaged(file, "it is not UTF-8 text")
          : new SqlgradException(file + " cannot be read: " + e, e);
    }
  }

  private static boolean opensAsOne(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return new String(bytes.readNBytes(64), UTF_8).contains(OPENING);
    }
  }

  static SqlgradException damaged(Path file, String how) {
    return new SqlgradException(file + " is damaged: " + how + ". Copy or export it again.");
  }

  private static void add(MessageDigest digest, String line) {
    digest.update((line + "\n").getBytes(UTF_8));
  }

  private static String closing(MessageDigest digest) {
    return CLOSING + '"' + HexFormat.of().formatHex(digest.digest()) + "\"}";
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
