package sqlgrad.engine.sqlserver;

import java.util.List;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Script;
import sqlgrad.sql.Name;
import sqlgrad.sql.Template;

/** The T-SQL files, and the shared ones with this engine's own in the place of some. */
record Templates(Name schema) {
  Template own(String file) {
    return filled(Template.of(Templates.class, file));
  }

  Template shared(Class<?> neighbour, String file) {
    return filled(Template.of(neighbour, file, Templates.class));
  }

  private Template filled(Template file) {
    Template common =
        file.with("schema", schema)
            .with("qualifier", schema.quoted() + ".")
            .with("format", Script.FORMAT)
            .code("binary", SqlServerSpelling.BINARY, "text", "@text " + SqlServerSpelling.BINARY);
    for (String part : List.of("scratch", "settings", "session_settings")) {
      common = common.with(part, common.reading(Templates.class, part + ".sql").sql());
    }
    return common;
  }

  Template shared(String file) {
    return shared(Engine.class, file);
  }
}
