package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import sqlgrad.engine.Column;
import sqlgrad.engine.Syntax;
import sqlgrad.sql.Sql;

/** Spark's arrays, which count from 0. */
final class SparkSyntax implements Syntax {
  @Override
  public Sql array(List<?> elements) {
    return Sql.of("array(\n  {})", Sql.join(",\n", elements));
  }

  @Override
  public Sql vector(double... elements) {
    return Sql.of("array({})", Sql.join(", ", Arrays.stream(elements).boxed().toList()));
  }

  @Override
  public Sql element(Sql array, Sql index) {
    return Sql.of("({})[{}]", array, index);
  }

  @Override
  public Sql label(Sql from, Sql index) {
    return element(Sql.of("SELECT map_from_entries(collect_list((id, label))) {}", from), index);
  }

  @Override
  public Sql spread(Sql rows, String array) {
    return Sql.of(
        "SELECT *, posexplode({}) AS (nn_j, nn_element) FROM (\n  {}\n)",
        Sql.identifier(array),
        rows);
  }

  @Override
  public Sql unpivot(Sql table, List<String> names, List<List<?>> tuples) {
    List<Sql> structs = new ArrayList<>();
    for (List<?> tuple : tuples) {
      List<Sql> fields =
          names.stream()
              .map(name -> Sql.of("{} AS {}", tuple.get(names.indexOf(name)), Sql.identifier(name)))
              .toList();
      structs.add(Sql.of("struct({})", Sql.join(", ", fields)));
    }
    return Sql.of("SELECT place, answer, quantity, inline({}) FROM {}", array(structs), table);
  }

  /** Spark would write ten million as 1.0E7, and an interval as a literal. */
  @Override
  public Sql text(Column column) {
    Sql text = Sql.of("CAST({} AS STRING)", column.value());
    return switch (column.type()) {
      case NUMBER -> Sql.of("nn_numeral({})", text);
      case OTHER -> Sql.of("nn_plain_interval({})", text);
      default -> text;
    };
  }

  @Override
  public Sql seconds(Sql moment) {
    return Sql.of("(unix_micros(CAST({} AS TIMESTAMP)) / 1e6)", moment);
  }

  @Override
  public Sql separated(String separator, List<Sql> texts) {
    return Sql.of("concat_ws({}, {})", separator, Sql.join(", ", texts));
  }

  @Override
  public Sql numbers(List<Sql> elements) {
    return Sql.of("CAST({} AS ARRAY<DOUBLE>)", array(elements));
  }

  @Override
  public Sql strings(List<Sql> elements) {
    return Sql.of("CAST({} AS ARRAY<STRING>)", array(elements));
  }
}
