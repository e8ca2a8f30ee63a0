package sqlgrad.engine.postgres;

import sqlgrad.engine.Column;
import sqlgrad.engine.Syntax;
import sqlgrad.sql.Sql;

/** The standard forms, with text that does not depend on the session's settings. */
record PostgresSyntax(Sql schema) implements Syntax {
  @Override
  public Sql printed(Sql value, Column.Type type) {
    return type == Column.Type.TEXT || type == Column.Type.BOOLEAN
        ? Syntax.super.printed(value, type)
        : Sql.of("{}({})", Sql.qualified(schema, "nn_as_text"), value);
  }
}
