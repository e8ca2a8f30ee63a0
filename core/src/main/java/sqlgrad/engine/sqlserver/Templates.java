package sqlgrad.engine.sqlserver;

import sqlgrad.engine.Script;
import sqlgrad.sql.Name;
import sqlgrad.sql.Template;

/** The T-SQL files, and the shared ones with this engine's own in the place of some. */
record Templates(Name schema) {
  Template all() {
    return Template.BLANK
        .overriddenBy(Templates.class)
        .with("schema", schema)
        .with("qualifier", schema.quoted() + ".")
        .with("format", Script.FORMAT)
        .code("binary", SqlServerSpelling.BINARY, "text", "@text " + SqlServerSpelling.BINARY)
        // A collation decides what LOWER does: in Turkish, I does not become i.
        .code("english", "COLLATE Latin1_General_CI_AS")
        .code("settings", "${engine/sqlserver/settings.sql}")
        .code("session_settings", "${engine/sqlserver/session_settings.sql}");
  }

  Template own(String file) {
    return all().reading("engine/sqlserver/" + file);
  }
}
