package sqlgrad.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.StoredTable;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.engine.sqlserver.Routines;
import sqlgrad.engine.sqlserver.SqlServerSpelling;
import sqlgrad.engine.sqlserver.Tables;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Writes a model's rows as statements, in which every value is a literal. */
final class Inserts {
  private static final int CHARACTERS_PER_STATEMENT = 1 << 18;
  private static final int ROWS_PER_STATEMENT = 1_000;

  private final Dialect dialect;
  private final Sql schema;
  private final Sql tensors;
  private final String model;
  private final Sql version;
  private final Consumer<Sql> statements;
  private final List<Sql> pending = new ArrayList<>();
  private @Nullable StoredTable table;
  private int characters;

  /**
   * Writes into a schema.
   *
   * @param tensors the table for the rows of tensors
   * @param version an expression for the number that the rows get
   */
  Inserts(
      Dialect dialect,
      Sql schema,
      Sql tensors,
      String model,
      Sql version,
      Consumer<Sql> statements) {
    this.dialect = dialect;
    this.schema = schema;
    this.tensors = tensors;
    this.model = model;
    this.version = version;
    this.statements = statements;
  }

  /** One transaction, whose first statement fails if the name is taken. */
  static void script(Dialect dialect, Stored stored, Consumer<String> out) {
    String model = stored.version().model();
    Network network = stored.version().network();
    dialect.requireScripts();
    if (dialect == Dialect.SQLSERVER) {
      Start.refuse(Routines.objection(network));
      Consumer<Sql> spelt =
          sql -> out.accept(sql.spelt(SqlServerSpelling.forScripts(Name.of("dbo"))));
      Sql lines = Sql.of("@lines");
      spelt.accept(Routines.importing(model));
      new Inserts(dialect, Sql.EMPTY, lines, model, Sql.of("@version"), spelt)
          .write(new Export(stored));
      spelt.accept(Sql.of("{}\nCOMMIT;\nGO", Tables.spread(Sql.EMPTY, lines)));
      return;
    }
    Consumer<Sql> plain = sql -> out.accept(sql.toString());
    plain.accept(
        Sql.of(
            "BEGIN;\nINSERT INTO nn_name (model, version) VALUES ({}, nextval('nn_version_id'));",
            model));
    new Inserts(
            dialect,
            Sql.EMPTY,
            Sql.of("nn_version_tensor"),
            model,
            Sql.of("currval('nn_version_id')"),
            plain)
        .write(new Export(stored));
    plain.accept(
        Sql.of("{}\nCOMMIT;", dialect == Dialect.DUCKDB ? DuckDb.admission(network) : Sql.EMPTY));
  }

  void write(Contents contents) {
    contents.forEach(this::add);
    flush();
  }

  private void add(StoredTable next, List<@Nullable Object> values) {
    if (!next.equals(table)
        || characters > CHARACTERS_PER_STATEMENT
        || pending.size() == ROWS_PER_STATEMENT) {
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
      return dialect.floats(elements);
    } else if (value instanceof String[] texts) {
      return dialect.texts(texts);
    }
    return Sql.of("{}", value);
  }

  private void flush() {
    if (table == null || pending.isEmpty()) {
      return;
    }
    Sql into = table.holdsTensors() ? tensors : table.in(schema);
    Sql columns =
        Sql.join(", ", table.fields().stream().map(field -> Sql.identifier(field.name())).toList());
    Sql rows = Sql.of("VALUES\n  {}", Sql.join(",\n", pending));
    if (StoredTable.ofName().contains(table)) {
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
