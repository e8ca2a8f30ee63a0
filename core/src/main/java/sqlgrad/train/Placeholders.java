package sqlgrad.train;

import java.util.stream.Stream;
import sqlgrad.encode.Encoder;
import sqlgrad.engine.Capabilities;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.model.option.Limit;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.Parameters;
import sqlgrad.store.VersionStatements;

/**
 * The parts of the phases' SQL that come from the compiler, or that an engine writes its own way.
 */
public final class Placeholders {
  private Placeholders() {}

  /**
   * Adds those that depend on no version and no source.
   *
   * @param stored the syntax of the engine that has the stored tables
   */
  public static Template fill(Template template, Syntax stored, Capabilities capabilities) {
    return VersionStatements.fill(template, stored)
        .orElse(
            (name, files) ->
                switch (name) {
                  case "validation_summary", "test_summary" ->
                      files
                          .code("split", name.replace("_summary", ""))
                          .value("train/split_summary.sql");
                  case "raw_part" -> Encoder.part(Sql.of("kind"), Sql.of("part"), Sql.of("x"));
                  case "read_text" -> Encoder.read(files, "t");
                  case "collected" ->
                      stored.collect(
                          Sql.of("FROM common WHERE common.feature = nn_version_feature.feature"));
                  case "tokens" ->
                      stored.spread(Sql.of("SELECT key, content FROM documents"), "content");
                  case "run_tokens" ->
                      stored.spread(files.value("audit/tokens_of_users.sql"), "tokens");
                  case "outputs" ->
                      Sql.arms(Objective.values(), objective -> Sql.of("{}", objective.outputs(1)));
                  case "slots" ->
                      Sql.arms(Optimizer.values(), optimizer -> Sql.array(optimizer.slots()));
                  case "light_optimizers" ->
                      Sql.join(
                          ", ", Stream.of(Optimizer.values()).filter(Optimizer::isLight).toList());
                  case "dimensions" -> Parameters.dimensionsAsRows();
                  case "distributed" -> Sql.of("{}", capabilities.distributed());
                  case "complete" -> Sql.of("{}", capabilities.complete());
                  case "engine" -> Sql.of("{}", capabilities.name());
                  case "collected_entries" -> stored.collectEntries(files.value("chosen_entries"));
                  case "block_rows" -> Sql.of("{}", Trainer.BLOCK);
                  case "most_tokens" -> Sql.of("{}", Limit.VOCABULARY.most());
                  default -> null;
                });
  }
}
