package sqlgrad.model;

import java.util.List;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The statements that call a language model's functions. */
record LanguageQueries(Engine engine, String model) {
  private static final String NEAREST_FIRST = "cosine DESC NULLS LAST, token COLLATE \"C\"";

  Sql next(String prompt) {
    return call("nn_next_token", "p DESC, token_id", prompt);
  }

  Sql score(String text) {
    return call("nn_score", "pos", text);
  }

  Sql attention(String text) {
    return call("nn_attention", "layer, head, pos, attended_pos", text);
  }

  Sql neighbors(String token, int minFrequency) {
    return call("nn_neighbors", NEAREST_FIRST, token, minFrequency);
  }

  Sql analogy(String a, String b, String c, int minFrequency) {
    return call("nn_analogy", NEAREST_FIRST, a, b, c, minFrequency);
  }

  Sql generate(String prompt, Sampling sampling) {
    List<Number> settings =
        List.of(
            sampling.maxTokens(),
            sampling.temperature(),
            sampling.topK(),
            sampling.samples(),
            sampling.seed());
    return engine.syntax().generate(engine.schema().child("nn_generate"), model, prompt, settings);
  }

  /** Writes rows of {@code nn_follow} that let only this database's tables stand where one goes. */
  Sql followOnlyTables() {
    List<String> tables =
        engine.database().rows(engine.template("model/catalog.sql").with("model", model)).stream()
            .map(row -> row.text("token"))
            .filter(token -> engine.catalog().find(token).isPresent())
            .toList();
    if (tables.isEmpty()) {
      throw new SqlgradException("model \"" + model + "\" knows none of this database's tables.");
    }
    return engine
        .template("model/follow_tables.sql")
        .with("model", model)
        .with("tables", Sql.column(tables))
        .sql();
  }

  private Sql call(String function, String order, Object... arguments) {
    return Sql.of(
        "SELECT * FROM {}." + function + "({}, {}) ORDER BY " + order,
        engine.schema(),
        model,
        Sql.join(", ", List.of(arguments)));
  }
}
