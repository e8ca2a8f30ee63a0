package sqlgrad.cli.studio;

import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import sqlgrad.model.TemporaryFolder;
import sqlgrad.sql.UsageException;

/** The latest files that were uploaded, or made to be downloaded. A request names one by its id. */
final class Shelf implements AutoCloseable {
  static final long LARGEST_UPLOAD = 256L << 20;
  private static final int MOST_FILES = 16;

  /**
   * The name stays, since its ending tells the format. A reader might take any other sign for a
   * pattern.
   */
  private static final Pattern UNSAFE = Pattern.compile("[^\\w.-]|^\\W");

  private final TemporaryFolder folder = new TemporaryFolder();
  private final Map<String, Item> items = new LinkedHashMap<>();

  /** {@code name} is the user's, and {@code path} is where it lies. */
  record Item(String id, String name, Path path) {}

  /** A place for a new file. The one that was used longest ago makes room. */
  synchronized Item reserve(String name) {
    UsageException.unless(
        !name.isBlank() && name.length() <= 200, "a file needs a name of at most 200 characters.");
    if (items.size() >= MOST_FILES) {
      remove(items.values().iterator().next());
    }
    String id = UUID.randomUUID().toString();
    var item = new Item(id, name, folder.resolve(id + "-" + UNSAFE.matcher(name).replaceAll("_")));
    items.put(id, item);
    return item;
  }

  /** {@code length} is what the request claims, which may be unknown or untrue. */
  Item receive(String name, long length, InputStream content) throws IOException {
    requireFit(length);
    Item item = reserve(name);
    try (OutputStream out = Files.newOutputStream(item.path)) {
      long size = 0;
      byte[] part;
      do {
        part = content.readNBytes(1 << 16);
        size += part.length;
        requireFit(size);
        out.write(part);
      } while (part.length > 0);
      return item;
    } catch (IOException | RuntimeException e) {
      remove(item);
      throw e;
    }
  }

  private static void requireFit(long size) {
    if (size > LARGEST_UPLOAD) {
      throw new ContentTooLargeResponse(
          "an upload holds at most %d MB. Use sqlgrad load for a larger file."
              .formatted(LARGEST_UPLOAD >> 20));
    }
  }

  synchronized Item find(String id) {
    Item item = items.remove(id);
    if (item == null) {
      throw new NotFoundResponse("the studio no longer has that file. Choose it again.");
    }
    items.put(id, item);
    return item;
  }

  /** A message with the users' names for these files. */
  synchronized String asNamed(String message) {
    String named = message;
    for (Item item : items.values()) {
      named = named.replace(item.path.toString(), item.name);
    }
    return named;
  }

  private synchronized void remove(Item item) {
    items.remove(item.id);
    try {
      Files.deleteIfExists(item.path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    folder.close();
  }
}
