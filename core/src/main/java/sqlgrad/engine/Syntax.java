package sqlgrad.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * The forms in which engines differ by more than a {@link sqlgrad.sql.Spelling}. The defaults suit
 * those that have arrays.
 */
public interface Syntax {
  Syntax STANDARD = new Syntax() {};

  /** An array of numbers. */
  default Sql array(List<?> elements) {
    return elements.size() == 1
        ? Sql.array(elements)
        : Sql.of("ARRAY[\n  {}]", Sql.join(",\n", elements));
  }

  /** The same for given numbers, as one string: that is read far faster than a list. */
  default Sql vector(double... elements) {
    return Sql.of("CAST({} AS FLOAT8[])", bracketed(Arrays.toString(elements)));
  }

  /** A row of a tensor, in the same way. */
  default Sql floats(float[] elements) {
    return Sql.of("CAST({} AS REAL[])", bracketed(Arrays.toString(elements).replace(" ", "")));
  }

  default Sql integers(long[] elements) {
    return Sql.of("CAST({} AS BIGINT[])", bracketed(Arrays.toString(elements).replace(" ", "")));
  }

  /** Numbers in square brackets, as the text that a cast takes for an array. */
  default String bracketed(String numbers) {
    return numbers.replace('[', '{').replace(']', '}');
  }

  default Sql texts(String[] elements) {
    return strings(Stream.of(elements).map(text -> Sql.of("{}", text)).toList());
  }

  /** An array of numbers, which may be empty or all NULL. */
  default Sql numbers(List<Sql> elements) {
    return Sql.of("CAST({} AS FLOAT8[])", Sql.array(elements));
  }

  default Sql strings(List<Sql> elements) {
    return Sql.of("CAST({} AS VARCHAR[])", Sql.array(elements));
  }

  /** The columns of a table of tensors, after the version. */
  default Sql tensorColumns() {
    return Sql.of("layer, parameter, slot, i, elements");
  }

  /** Arrays of numbers, end to end. */
  default Sql joined(List<Sql> arrays) {
    return Sql.join("\n|| ", arrays);
  }

  /** The number at an index, from 0. */
  default Sql element(Sql array, Sql index) {
    return Sql.of("({})[{} + 1]", array, index);
  }

  /** The label at an index, among the rows of {@code id, label} that a FROM clause gives. */
  default Sql label(Sql from, Sql index) {
    return element(Sql.of("SELECT array_agg(label ORDER BY id ASC) {}", from), index);
  }

  /** A query for one array of the texts {@code t} that a FROM clause gives, in binary order. */
  default Sql collect(Sql from) {
    return Sql.of("SELECT array_agg(t ORDER BY t COLLATE \"C\") {}", from);
  }

  /** A query for one array of the integers {@code entry} that a FROM clause gives, in order. */
  default Sql collectEntries(Sql from) {
    return Sql.of("SELECT array_agg(entry ORDER BY entry ASC) {}", from);
  }

  /** Each of a query's rows, once for each {@code nn_j} and {@code nn_element} of its array. */
  default Sql spread(Sql rows, String array) {
    return Sql.of(
        "SELECT *, generate_subscripts({}, 1) - 1 AS nn_j, unnest({}) AS nn_element FROM (\n  {}\n) AS arrays",
        Sql.identifier(array),
        Sql.identifier(array),
        rows);
  }

  /** Each of a table's rows, once for each tuple of expressions, whose parts get these names. */
  default Sql unpivot(Sql table, List<String> names, List<List<?>> tuples) {
    List<Sql> columns = new ArrayList<>();
    for (String name : names) {
      List<?> parts = tuples.stream().map(tuple -> tuple.get(names.indexOf(name))).toList();
      columns.add(Sql.of("unnest({}) AS {}", Sql.array(parts), Sql.identifier(name)));
    }
    return Sql.of("SELECT *, {} FROM {}", Sql.join(", ", columns), table);
  }

  /** A value as text, with nothing rounded or cut off, whatever the connection's settings. */
  default Sql printed(Sql value, Column.Type type) {
    return Sql.of("CAST({} AS VARCHAR)", value);
  }

  /** The same for a class or a category, of which 2, 2.0 and 2.00 are one. */
  default Sql text(Column column) {
    Sql text = printed(column.value(), column.type());
    return column.type() == Column.Type.NUMBER
        ? Sql.of("regexp_replace({}, '(\\.[0-9]*[1-9])0+$|\\.0+$', '\\1')", text)
        : text;
  }

  /** A date or a timestamp as seconds since 1970. */
  default Sql seconds(Sql moment) {
    return Sql.of("CAST(extract(epoch FROM {}) AS DOUBLE PRECISION)", moment);
  }

  /** The texts that are not NULL, with a separator between them. */
  default Sql separated(String separator, List<Sql> texts) {
    return Sql.of("coalesce(array_to_string({}, {}), '')", Sql.array(texts), separator);
  }

  /** Some of a query's rows, whichever come first. */
  default Sql first(int count, Sql query) {
    return Sql.of("SELECT * FROM ({}) AS first_rows LIMIT {}", query, count);
  }

  default Sql createTable(Name table, Sql query) {
    return Sql.of("CREATE TABLE {} AS {}", table, query);
  }

  default Sql nextValue(Name sequence) {
    return Sql.of("nextval({})", sequence.quoted());
  }

  /** A statement for the rows of {@code nn_generate}, in the order of their samples. */
  default Sql generate(Name routine, String model, String prompt, List<Number> settings) {
    return Sql.of(
        "SELECT * FROM {}({}, {}, {}) ORDER BY sample_no",
        routine,
        model,
        prompt,
        Sql.join(", ", settings));
  }
}
