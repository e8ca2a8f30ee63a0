package sqlgrad.score;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.Feature;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.ModelStore;
import sqlgrad.store.StoredTable;

/** One row that a caller holds, with its values as text or null. */
public final class GivenRow {
  private GivenRow() {}

  /** The row as the source of a version. */
  public static Scorer of(Engine engine, Version version, Map<String, @Nullable String> row) {
    version.requireColumns();
    List<Column> columns = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    for (Feature feature :
        new ModelStore(engine)
            .rows(StoredTable.VERSION_FEATURE, version.id()).stream()
                .map(Feature::of)
                .filter(Feature::isUsed)
                .toList()) {
      if (!row.containsKey(feature.column())) {
        throw new SqlgradException("the row has no column \"" + feature.column() + "\".");
      }
      String text = row.get(feature.column());
      boolean vector = feature.isVector();
      columns.add(
          Column.of(feature.column(), vector ? Column.Type.VECTOR : Column.Type.TEXT, false));
      values.add(
          Sql.of(
              "{} AS {}",
              vector ? vector(engine.syntax(), feature, text) : Sql.of("CAST({} AS VARCHAR)", text),
              Name.of(feature.column())));
    }
    Sql relation = Sql.of("(SELECT {})", Sql.join(", ", values));
    return new Scorer(engine, version, new Source("the row", relation, columns, List.of()));
  }

  /** A source's first rows, in the version's columns and its target. All but numbers are text. */
  public static Rows examples(Scorer scorer, int count) {
    Source source = scorer.source();
    Syntax syntax = scorer.engine().syntax();
    List<Sql> cells = new ArrayList<>();
    for (Feature feature : scorer.reader().used()) {
      Column column = feature.in(source);
      boolean numeric =
          feature.isVector()
              || (column.type() == Column.Type.NUMBER && feature.kind().equals("number"));
      cells.add(
          Sql.of(
              "{} AS {}",
              numeric ? column.value() : syntax.text(column),
              Name.of(feature.column())));
    }
    if (scorer.version().row().get("target_column") instanceof String target) {
      source
          .find(target)
          .ifPresent(column -> cells.add(Sql.of("{} AS {}", syntax.text(column), Name.of(target))));
    }
    Sql all = Sql.of("SELECT {} FROM {}", Sql.join(", ", cells), source.from());
    return scorer.engine().database().rows(syntax.first(count, all));
  }

  private static Sql vector(Syntax syntax, Feature feature, @Nullable String text) {
    if (text == null || text.isBlank()) {
      return syntax.array(List.of(Sql.of("CAST(NULL AS DOUBLE PRECISION)")));
    }
    List<String> numbers = List.of(text.replaceAll("[\\[\\]{}]", " ").strip().split("[,\\s]+", -1));
    if (numbers.size() != feature.width()
        || !numbers.stream()
            .allMatch(number -> number.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d\\d?)?"))) {
      throw new SqlgradException(
          "column \"%s\" takes %d numbers.".formatted(feature.column(), feature.width()));
    }
    return syntax.vector(numbers.stream().mapToDouble(Double::parseDouble).toArray());
  }
}
