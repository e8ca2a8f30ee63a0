package sqlgrad.engine.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Finds out whether rows come from a table, by its name or by its files. */
record Lineage(Session session, Warehouse warehouse, Tables tables) {
  boolean reads(Sql source, Name table) {
    List<LogicalPlan> leaves = leaves(source);
    String location = location(table);
    if (location.isEmpty()) {
      return Description.of(session, table).isView()
          ? source.equals(Sql.of("{}", table))
          : sharesLeaf(leaves, table);
    }
    String folder = canonical(new Path(location));
    return sharesLeaf(leaves, table)
        || leaves.stream()
            .flatMap(this::files)
            .anyMatch(file -> canonical(new Path(URI.create(file))).startsWith(folder));
  }

  boolean holds(Name table, String file) {
    String location = location(table);
    return !location.isEmpty()
        && canonical(new Path(new File(file).toURI())).startsWith(canonical(new Path(location)));
  }

  private boolean sharesLeaf(List<LogicalPlan> leaves, Name table) {
    return leaves(Sql.of("{}", table)).stream()
        .anyMatch(own -> leaves.stream().anyMatch(own::sameResult));
  }

  /** The tables that a relation scans, through views and subqueries. */
  private List<LogicalPlan> leaves(Sql relation) {
    LogicalPlan plan =
        session.with(
            Sql.of("SELECT * FROM {}", relation), rows -> rows.queryExecution().analyzed());
    return Stream.concat(Stream.of(plan), asJava(plan.subqueriesAll()).stream())
        .flatMap(query -> asJava(query.collectLeaves()).stream())
        .filter(leaf -> !leaf.nodeName().equals("CTERelationRef"))
        .toList();
  }

  private Stream<String> files(LogicalPlan leaf) {
    return session.run(spark -> Stream.of(Dataset.ofRows(spark, leaf).inputFiles()));
  }

  private String location(Name table) {
    return tables.isInFolder(table)
        ? tables.folder(table.last()).toString()
        : Description.of(session, table).get("Location");
  }

  /** With symbolic links followed, and a slash at the end. */
  private String canonical(Path path) {
    URI address = path.toUri();
    return ("file".equals(address.getScheme())
            ? warehouse.attempt(new File(address.getPath())::getCanonicalPath)
            : path.toString())
        + "/";
  }
}
