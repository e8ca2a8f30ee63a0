package sqlgrad.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.ModelScript;
import sqlgrad.engine.Syntax;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Writes a model's rows as statements, in which every value is a literal. */
public final class Inserts {
  private static final int CHARACTERS_PER_STATEMENT = 1 << 18;
  static final int ROWS_PER_STATEMENT = 1_000;

  private final Syntax syntax;
  private final Sql schema;
  private final Sql tensors;
  private final String model;
  private final Sql version;
  private final Consumer<Sql> statements;
  private final List<Sql> pending = new ArrayList<>();
  private @Nullable StoredTable table;
  private int characters;
  private int format;

  /**
   * Writes into a schema.
   *
   * @param tensors the table for the rows of tensors
   * @param version an expression for the number that the rows get
   */
  Inserts(
      Syntax syntax, Sql schema, Sql tensors, String model, Sql version, Consumer<Sql> statements) {
    this.syntax = syntax;
    this.schema = schema;
    this.tensors = tensors;
    this.model = model;
    this.version = version;
    this.statements = statements;
  }

  /** One transaction, whose first statement fails if the name is taken. */
  public static void script(ModelScript frame, String model, ModelRows rows, Consumer<String> out) {
    Consumer<Sql> spelt = sql -> out.accept(sql.spelt(frame.spelling()));
    spelt.accept(frame.opening());
    new Inserts(frame.syntax(), Sql.EMPTY, frame.tensors(), model, frame.version(), spelt)
        .write(rows);
    spelt.accept(frame.closing());
  }

  void write(ModelRows rows) {
    format = rows.format();
    rows.forEach(this::add);
    flush();
  }

  private void add(StoredTable next, Map<String, Object> given) {
    if (!next.equals(table)
        || characters > CHARACTERS_PER_STATEMENT
        || pending.size() == ROWS_PER_STATEMENT) {
      flush();
      table = next;
    }
    List<Sql> literals = new ArrayList<>();
    for (Field field : next.fields(format)) {
      literals.add(
          switch (field.name()) {
            case "version", "origin" -> version;
            case "model" -> Sql.of("{}", model);
            case "created_at" -> Sql.of("CAST({} AS TIMESTAMPTZ)", given.get(field.name()));
            default -> literal(given.get(field.name()));
          });
    }
    Sql row = Sql.of("({})", Sql.join(", ", literals));
    pending.add(row);
    characters += row.toString().length();
  }

  private Sql literal(@Nullable Object value) {
    if (value instanceof float[] elements) {
      if (!IntStream.range(0, elements.length).allMatch(j -> Float.isFinite(elements[j]))) {
        throw new SqlgradException("the model holds a weight that is not a finite number.");
      }
      return syntax.floats(elements);
    } else if (value instanceof long[] integers) {
      return syntax.integers(integers);
    } else if (value instanceof String[] texts) {
      return syntax.texts(texts);
    }
    return Sql.of("{}", value);
  }

  private void flush() {
    if (table == null || pending.isEmpty()) {
      return;
    }
    Sql into = table.holdsTensors() ? tensors : table.in(schema);
    Sql columns = Sql.join(", ", table.fields(format), field -> Sql.identifier(field.name()));
    Sql rows = Sql.of("VALUES\n  {}", Sql.join(",\n", pending));
    if (table.belongsToName()) {
      // What a name has already is kept.
      rows =
          Sql.of(
              "SELECT * FROM ({}) AS given ({})\nEXCEPT SELECT {} FROM {}",
              rows,
              columns,
              columns,
              into);
    }
    statements.accept(Sql.of("INSERT INTO {} ({})\n{};", into, columns, rows));
    pending.clear();
    characters = 0;
  }
}
