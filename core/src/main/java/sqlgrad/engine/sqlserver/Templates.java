package sqlgrad.engine.sqlserver;

import sqlgrad.engine.Engine;
import sqlgrad.engine.Script;
import sqlgrad.sql.Name;
import sqlgrad.sql.Template;

/** The T-SQL files, and the shared ones with this engine's own in the place of some. */
record Templates(Name schema) {
  Template own(String file) {
    Template common =
        Template.of(Templates.class, "scratch.sql")
            .with("schema", schema)
            .with("qualifier", schema.quoted() + ".")
            .with("format", Script.FORMAT)
            .code("binary", SqlServerSpelling.BINARY, "text", "@text " + SqlServerSpelling.BINARY);
    return common.with("scratch", common.sql()).reading(Templates.class, file);
  }

  Template shared(Class<?> neighbour, String file) {
    return Templates.class.getResource("instead/" + file) == null
        ? Template.of(neighbour, file).with("schema", schema)
        : own("instead/" + file);
  }

  Template shared(String file) {
    return shared(Engine.class, file);
  }
}
