package sqlgrad.cli.format;

import java.util.List;
import java.util.stream.Stream;

/** What the command line and the studio both say when something is done. */
public final class Notices {
  private Notices() {}

  public static String loaded(long rows, String table) {
    return "Loaded %,d rows into %s.".formatted(rows, Cells.printable(table));
  }

  public static String createdView(String view) {
    return "Created the view " + Cells.printable(view) + ".";
  }

  public static List<String> dropped(String model, List<String> views) {
    return Stream.concat(
            Stream.of("Dropped \"" + model + "\"."),
            views.stream()
                .map("The view %s will fail until a model has that name again."::formatted))
        .map(Cells::printable)
        .toList();
  }
}
