package sqlgrad.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.StoredTable;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.sql.Sql;

/** Writes a model's rows as statements, in which every value is a literal. */
final class Inserts {
  private static final int CHARACTERS_PER_STATEMENT = 1 << 18;

  private final Dialect dialect;
  private final Sql schema;
  private final String model;
  private final Sql version;
  private final Consumer<Sql> statements;
  private final List<Sql> pending = new ArrayList<>();
  private @Nullable StoredTable table;
  private int characters;

  /** {@code version} is an expression for the number that the rows get. */
  Inserts(Dialect dialect, Sql schema, String model, Sql version, Consumer<Sql> statements) {
    this.dialect = dialect;
    this.schema = schema;
    this.model = model;
    this.version = version;
    this.statements = statements;
  }

  /** One transaction, whose first statement fails if the name is taken. */
  static void script(Dialect dialect, Stored stored, Consumer<String> out) {
    String model = stored.version().model();
    out.accept(
        Sql.of(
                "BEGIN;\nINSERT INTO nn_name (model, version) VALUES ({}, nextval('nn_version_id'));",
                model)
            .toString());
    new Inserts(
            dialect,
            Sql.EMPTY,
            model,
            Sql.of("currval('nn_version_id')"),
            sql -> out.accept(sql.toString()))
        .write(new Export(stored));
    Sql admission =
        dialect == Dialect.DUCKDB ? DuckDb.admission(stored.version().network()) : Sql.EMPTY;
    out.accept(Sql.of("{}\nCOMMIT;", admission).toString());
  }

  void write(Contents contents) {
    contents.forEach(this::add);
    flush();
  }

  private void add(StoredTable next, List<@Nullable Object> values) {
    if (!next.equals(table) || characters > CHARACTERS_PER_STATEMENT) {
      flush();
      table = next;
    }
    Map<String, @Nullable Object> given = Contents.named(next, values);
    List<Sql> literals = new ArrayList<>();
    for (StoredTable.Field field : next.fields()) {
      literals.add(
          switch (field.name()) {
            case "version", "origin" -> version;
            case "model" -> Sql.of("{}", model);
            default -> literal(given.get(field.name()));
          });
    }
    Sql row = Sql.of("({})", Sql.join(", ", literals));
    pending.add(row);
    characters += row.toString().length();
  }

  private Sql literal(@Nullable Object value) {
    if (value instanceof float[] elements) {
      return dialect.floats(elements);
    } else if (value instanceof String[] texts) {
      return Sql.of("CAST({} AS VARCHAR[])", Sql.array(Arrays.asList(texts)));
    }
    return Sql.of("{}", value);
  }

  private void flush() {
    if (table == null || pending.isEmpty()) {
      return;
    }
    Sql into = table.in(schema);
    Sql columns =
        Sql.join(", ", table.fields().stream().map(field -> Sql.identifier(field.name())).toList());
    // What a name has already is kept.
    Sql unlessThere =
        StoredTable.ofName().contains(table)
            ? Sql.of("\nEXCEPT SELECT {} FROM {}", columns, into)
            : Sql.EMPTY;
    statements.accept(
        Sql.of(
            "INSERT INTO {} ({})\nVALUES\n  {}{};",
            into,
            columns,
            Sql.join(",\n", pending),
            unlessThere));
    pending.clear();
    characters = 0;
  }
}
