package sqlgrad.engine;

import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;

/**
 * What surrounds a model's {@code INSERT}s in a script for the database's own client.
 *
 * @param opening begins a transaction, and fails if the name is taken
 * @param version an expression for the number that the rows get
 * @param tensors the table for the rows of tensors
 */
public record ModelScript(
    Sql opening, Sql version, Sql tensors, Sql closing, Syntax syntax, Spelling spelling) {
  /**
   * For an engine that has arrays and sequences. {@code first} opens the transaction, and {@code
   * last} ends it.
   */
  public static ModelScript of(String model, Syntax syntax, Sql first, Sql last) {
    return new ModelScript(
        Sql.of(
            "BEGIN;{}\nINSERT INTO nn_name (model, version) VALUES ({}, nextval('nn_version_id'));",
            first,
            model),
        Sql.of("currval('nn_version_id')"),
        Sql.of("nn_version_tensor"),
        Sql.of("{}\nCOMMIT;", last),
        syntax,
        Spelling.STANDARD);
  }
}
