package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;

/** What DESCRIBE says of a table of any catalog, apart from its columns. */
record Description(Map<String, String> details) {
  /** Pairs of a heading and what a message calls it. */
  private static final List<List<String>> ATTACHMENTS =
      List.of(
          List.of("# Partition Information", "partitioning"),
          List.of("# Partitioning", "partitioning"),
          List.of("# Clustering Information", "clustering"),
          List.of("# Column Default Values", "defaults"),
          List.of("# Constraints", "constraints"),
          List.of("Num Buckets", "buckets"),
          List.of("Comment", "comments"),
          List.of("Storage Properties", "options"));

  static Description of(Session session, Name table) {
    Map<String, String> details = new HashMap<>();
    boolean amongColumns = true;
    for (Row row : session.rows("DESCRIBE TABLE EXTENDED {}", table)) {
      String value = Objects.toString(row.get("data_type"), "");
      amongColumns &= !value.isEmpty();
      if (!amongColumns) {
        details.put(row.text("col_name"), value);
      } else if (row.get("comment") != null) {
        details.put("Comment", row.text("comment"));
      }
    }
    return new Description(details);
  }

  /** Empty if there is no such detail. */
  String get(String heading) {
    return details.getOrDefault(heading, "");
  }

  /** A temporary view has no type. */
  boolean isView() {
    return get("Type").matches("|.*VIEW");
  }

  /** What would be lost if the table were created again. */
  List<String> attachments() {
    List<String> lost = new ArrayList<>();
    ATTACHMENTS.stream()
        .filter(pair -> details.containsKey(pair.get(0)))
        .forEach(pair -> lost.add(pair.get(1)));
    // Hive gives every table this one.
    if (!get("Table Properties").matches("|\\[(transient_lastDdlTime=\\d+)?]")) {
      lost.add("properties");
    }
    if (get("Type").equals("EXTERNAL")) {
      lost.add("location");
    }
    return lost;
  }

  /** Whether an overwrite spares the partitions that get no rows, whatever the session says. */
  boolean keepsOldPartitions() {
    String options = (get("Storage Properties") + get("Table Properties")).toLowerCase(Locale.ROOT);
    return attachments().contains("partitioning")
        && (get("Provider").equals("hive") || options.contains("partitionoverwritemode=dynamic"));
  }
}
