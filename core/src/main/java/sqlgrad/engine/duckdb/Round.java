package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sqlgrad.engine.Plan;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.nn.Chain;
import sqlgrad.nn.TrainingStep;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Writes one round of the recursion in {@code steps.sql}: from a state to the next. */
final class Round {
  private final Template files;
  private final Plan plan;
  private final List<TouchedRows> touched;
  private final TrainingStep step;
  private final Map<String, Integer> sizes;

  Round(Template files, Plan plan, List<TouchedRows> touched) {
    this.files = files;
    this.plan = plan;
    this.touched = touched;
    step = new TrainingStep(plan.network(), plan.recipe());
    sizes = new Chain(plan.network()).sizes();
    touched.forEach(rows -> sizes.remove(rows.size()));
  }

  Sql sql(Optional<LiveInputs> live) {
    Sql start =
        files.fill(
            "SELECT * EXCLUDE (loss) FROM state JOIN batches USING (step) WHERE loss <= ${largest_loss}");
    for (TouchedRows rows : touched) {
      start = rows.start(start);
    }
    if (plan.recipe().shares() > 1) {
      return shared(start);
    }
    Program sums = step.sums();
    return live.isEmpty()
        ? update(start, sums)
        : update(live.get().start(start), live.get().rewrite(sums));
  }

  private Sql update(Sql start, Program sums) {
    var code = new Projections(step.update(sums, plan.priorSteps(), plan.plannedSteps()), sizes);
    Sql next =
        files
            .with("results", code.results())
            .with("carried", Sql.join("", touched, rows -> Sql.of(", {}", rows.carried())))
            .value("engine/duckdb/next_state.sql");
    for (TouchedRows rows : touched) {
      next = rows.finish(next);
    }
    return Sql.of(
        "WITH\nstart AS (\n  {}\n),\n\n{}\n\n-- ==== Update: the state after this step ====\n{}",
        start,
        code.stagesOfOneRow(),
        next);
  }

  /** Each share is a query of its own, since that is what DuckDB gives to a thread. */
  private Sql shared(Sql whole) {
    Program sums = step.sums();
    List<Sql> shares = new ArrayList<>();
    List<Sql> names = new ArrayList<>();
    Map<String, Matrix> totals = new LinkedHashMap<>();
    for (int k = 1; k <= plan.recipe().shares(); k++) {
      String share = "share" + k;
      Map<String, Matrix> results = new LinkedHashMap<>();
      sums.results()
          .forEach(
              (name, sum) -> {
                results.put(share + "_" + name, sum);
                Matrix part = Matrix.input(share + "_" + name, sum.shape());
                totals.merge(name, Matrix.scalar(share + "_counts").multiply(part), Matrix::plus);
              });
      var code = new Projections(new Program(results, sums.sections()), sizes);
      names.add(Sql.identifier(share));
      shares.add(
          files
              .with("k", k)
              .with("shares", plan.recipe().shares())
              .with("stages", code.stagesOfOneRow())
              .with("results", code.results())
              .value("engine/duckdb/share.sql"));
    }
    return files
        .with("whole", whole)
        .with("each_share", Sql.join(",\n", shares))
        .with("shares", plan.recipe().shares())
        .with(
            "update", update(Sql.of("FROM whole, {}", Sql.join(", ", names)), new Program(totals)))
        .value("engine/duckdb/shared_round.sql");
  }
}
