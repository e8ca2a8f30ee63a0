package sqlgrad.engine.postgres;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import sqlgrad.encode.CellRules;
import sqlgrad.encode.TokenRules;
import sqlgrad.engine.ScoringViews;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.load.Spellings;
import sqlgrad.model.option.Limit;
import sqlgrad.nn.Attribution;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.Migration;
import sqlgrad.store.Schema;
import sqlgrad.store.VersionStatements;

/** Assembles the PL/pgSQL. */
final class Routines {
  /**
   * Compiling these small queries, or planning them for each call, costs more than running them.
   */
  private static final Sql SETTINGS =
      Sql.of("{}\nSET jit = off SET plan_cache_mode = force_generic_plan", Settings.clauses());

  /** The steps whose updates {@code deferral.sql} applies at once. */
  private static final int DEFERRED_STEPS = 3;

  static final Syntax SYNTAX = new PostgresSyntax(Sql.EMPTY);

  /** The routines of format 1 that are gone, or whose arguments have changed. */
  static final List<Script.Declared> RETIRED =
      Script.Declared.all(
          "FUNCTION",
          """
          nn_add_blocks nn_answering nn_apply nn_attend nn_backpropagate nn_backward nn_batch_order nn_batches
          nn_beside nn_calendar nn_category nn_number nn_check_recipe nn_column nn_complete nn_content nn_copy_records nn_defers nn_dust
          nn_encode_row nn_encode_whole nn_float_elements nn_end_epoch nn_examples nn_finish nn_fit_labels nn_flush nn_fork nn_forward
          nn_in_binary_order nn_is_vector nn_keys nn_layers nn_loss nn_measure nn_new_version nn_output nn_prepare nn_prompt
          nn_publish nn_read_state nn_require_room nn_run_row nn_select nn_selectors nn_settle nn_side_by_side nn_sound
          nn_stage nn_sweep nn_takes_sequences nn_tensors nn_type_category nn_unfinished nn_update nn_widen_input nn_widen_weight
          nn_window_start nn_within nn_write_state
          """);

  private static final Spellings SPELLINGS = new Spellings("\\U%08X");

  private Routines() {}

  /** For the script, in which the search path stands for the schema. */
  static Template files() {
    return Template.BLANK
        .overriddenBy(Postgres.class)
        .with("schema", Sql.EMPTY)
        .with("binary", Sql.EMPTY)
        .with("pinned", Settings.clauses())
        .with("settings", SETTINGS);
  }

  static Sql all() {
    List<String> names = RETIRED.stream().map(Script.Declared::name).toList();
    return Sql.join(
        "\n\n",
        List.of(
            Schema.tables(Sql.EMPTY),
            own("migration_begin.sql")
                .with("retired", Sql.array(names))
                .with("add_columns", Migration.addColumns(Sql.EMPTY, Script.FORMAT, 1))
                .sql(),
            Schema.views(files(), "CREATE OR REPLACE VIEW {} AS\n{};"),
            inference(),
            each("grants", "user_tables", "replace_view", "lease", "scratch"),
            Tiles.sparse(own("sparse.sql")),
            each("sums"),
            own("staging.sql")
                .code("version", "wanted", "negatives", "negatives")
                .code(
                    "targets",
                    "(SELECT number AS batch, id::integer FROM unnest(wanted_ids) AS id WHERE id IS NOT NULL)")
                .sql(),
            each("apply"),
            own("deferral.sql").with("round", DEFERRED_STEPS).sql(),
            checkpoint(),
            steps(),
            PhaseRoutines.all(),
            ReportRoutines.all(),
            VersionStatements.fill(own("models.sql"), SYNTAX)
                .code("model", "name", "version", "0")
                .sql(),
            scoringViews(),
            own("migration_end.sql")
                .with("move_values", Migration.moveValues(files(), SYNTAX))
                .sql()));
  }

  private static Sql inference() {
    Template arguments = own("pgvector_arguments.sql");
    Sql pgvector =
        Tiles.product(
            own("pgvector.sql")
                .with("for_vector", arguments.code("type", "vector").sql())
                .with("for_halfvec", arguments.code("type", "halfvec").sql()));
    Map<String, Sql> points = Map.of("points", Sql.of("{}", Attribution.STEPS));
    Template qualified = own("scoring.sql").code("schema", "HOME");
    return Sql.join(
        "\n\n",
        List.of(
            own("tables.sql").sql(),
            own("vectors.sql")
                .with("plain", Tiles.strips(own("plain.sql")))
                .with("pgvector", pgvector)
                .sql(),
            Tiles.transpose(own("kernels.sql")),
            own("primitives.sql").sql(),
            TokenRules.fill(own("tokenizer.sql"), SPELLINGS),
            CellRules.fill(own("cells.sql"), SPELLINGS),
            LayerRoutines.fill(own("layers.sql")),
            own("network.sql")
                .with("sized_layers", Schema.view(files(), "nn_sized_layer"))
                .with("from_checkpoint", own("tensors.sql").code("table", "nn_checkpoint").sql())
                .with("from_published", own("tensors.sql").code("table", "nn_version_tensor").sql())
                .sql(),
            each("predict", "language", "generate", "neighbors", "trace"),
            own("features.sql").sql(),
            Encoders.loops(),
            VersionRoutines.all(),
            RowKernels.fill(Encoders.reading(qualified, "nn_encoder.%s"))
                .code("fold", "0", "numbers", "$3", "texts", "$4", "elements", "$5")
                .sql(),
            Encoders.reading(own("rows.sql"), "nn_encoder.%s")
                .code(
                    "fold",
                    "0",
                    "numbers",
                    "NULL",
                    "texts",
                    "cells.texts",
                    "elements",
                    "cells.elements")
                .sql(),
            own("attribute.sql")
                .with("path_steps", Attribution.STEPS)
                .with("path", Block.of(Attribution.path(), points, result -> result))
                .with("shares", Block.of(Attribution.shares(), points, result -> result))
                .sql()));
  }

  private static Sql checkpoint() {
    return own("checkpoint.sql")
        .code("order", "${train/order.sql}", "epoch", "this_epoch", "batches", "v.batches")
        .code("shuffle", "recipe.shuffle", "seed", "recipe.seed")
        .code("staged_batches", "coalesce(recipe.staged_batches, v.batches)")
        .sql();
  }

  static Sql steps() {
    return own("steps.sql")
        .with("largest_loss", Trainer.LARGEST_LOSS)
        .code("advance", "${train/advance.sql}", "version", "wanted", "epoch", "this_epoch")
        .code("steps", "taken", "examples", "seen", "loss", "mean_loss", "lr", "rate")
        .code("elapsed_ms", "1000 * extract(epoch FROM clock_timestamp() - started)")
        .sql();
  }

  private static Sql scoringViews() {
    Template answer =
        own("answer.sql")
            .code("relation", "%1$s", "model", "%2$L", "signature", "%3$s")
            .code("numbers", "%4$s", "texts", "%5$s", "elements", "%6$s");
    return own("scoring_views.sql")
        .with("answer", answer.sql())
        .with("embedded", answer.value("engine/postgres/embedded.sql"))
        .with("opening", ScoringViews.COMMENT)
        .with("most_class_columns", Limit.CLASS_COLUMNS)
        .sql();
  }

  private static Sql each(String... names) {
    return Sql.join("\n\n", Stream.of(names).map(name -> own(name + ".sql").sql()).toList());
  }

  static Template own(String file) {
    return files().reading("engine/postgres/" + file);
  }
}
