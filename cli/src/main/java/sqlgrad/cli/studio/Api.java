package sqlgrad.cli.studio;

import static sqlgrad.cli.studio.Guard.Access.DATABASE;
import static sqlgrad.cli.studio.Guard.Access.MODELS;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.Listener;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.StoredVersion;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.UsageException;

/** The routes under {@code /api}, each with the access that it needs. */
record Api(Guard guard, Pool pool, Jobs jobs, Shelf shelf, Studio.Setup setup) {
  /** Rows, with the query that gave them and its time. */
  record Answer(List<Map<String, @Nullable Object>> rows, String sql, double ms) {}

  record Demo(String model, String state, double progress, String message) {}

  private interface Work {
    Object on(Context request) throws IOException, InterruptedException;
  }

  void route(Javalin server) {
    server.get("/api/database", json(MODELS, request -> pool.with(this::describe)));
    server.get("/api/models", json(MODELS, request -> pool.with(db -> answer(db, db::models))));
    server.get("/api/demos", json(MODELS, request -> demos()));
    server.post("/api/demos", json(MODELS, request -> startDemo(parameter(request, "model"))));
    Questions.GET.forEach((path, question) -> server.get("/api/" + path, asking(question)));
    Questions.POST.forEach((path, question) -> server.post("/api/" + path, asking(question)));
    Questions.OF_A_VERSION.forEach(
        (path, question) ->
            server.get("/api/version/" + path, json(MODELS, request -> ask(request, question))));

    server.get("/api/tables", json(DATABASE, this::tables));
    server.get("/api/jobs", json(DATABASE, request -> jobs.statuses()));
    server.post("/api/files", json(DATABASE, this::upload));
    server.get("/api/files", this::download);
    Actions.ALL.forEach(
        (path, action) ->
            server.post("/api/" + path, json(DATABASE, request -> act(request, action))));
  }

  private Handler json(Guard.Access access, Work work) {
    return request -> {
      guard.admit(request, access);
      request.json(work.on(request));
    };
  }

  private Map<String, Object> describe(Sqlgrad db) {
    return Map.of("title", db.title(), "largest_upload", Shelf.LARGEST_UPLOAD);
  }

  private List<Demo> demos() {
    return setup.demos().keySet().stream()
        .sorted()
        .map(jobs::status)
        .map(job -> new Demo(job.model(), job.state(), job.progress(), job.message()))
        .toList();
  }

  private List<Demo> startDemo(String model) {
    BiConsumer<Sqlgrad, Listener> demo = setup.demos().get(model);
    if (demo == null) {
      throw new NotFoundResponse("there is no demo \"" + model + "\".");
    }
    synchronized (jobs) {
      if (!jobs.isRunning(model)) {
        jobs.start(model, demo);
      }
    }
    return demos();
  }

  private Handler asking(Questions.Question question) {
    return json(
        MODELS,
        request -> {
          String name = parameter(request, "model");
          Arguments given = Arguments.of(request);
          Function<Model, Rows> query = question.with(given);
          given.refuseOthers();
          return pool.with(db -> answer(db, () -> query.apply(db.model(name))));
        });
  }

  private Answer ask(Context request, Function<StoredVersion, Rows> question)
      throws InterruptedException {
    String name = parameter(request, "model");
    String version = parameter(request, "version");
    UsageException.unless(version.matches("\\d{1,9}"), "a version is a whole number.");
    return pool.with(
        db ->
            answer(
                db,
                () -> question.apply(db.model(name).inspect().version(Integer.parseInt(version)))));
  }

  private static Answer answer(Sqlgrad db, Supplier<Rows> question) {
    Rows rows = question.get();
    Database.Timed query = db.lastQuery();
    return new Answer(
        rows.stream().map(Row::named).toList(), query.sql(), (double) query.time().toNanos() / 1e6);
  }

  private Map<String, Object> tables(Context request) throws InterruptedException {
    String model = request.queryParam("model");
    return pool.with(
        db ->
            Map.of(
                "tables",
                db.tables(),
                "trained_on",
                model == null ? "" : db.model(model).inspect().trainingTable().orElse("")));
  }

  private Map<String, String> upload(Context request) throws IOException {
    Shelf.Item file =
        shelf.receive(
            parameter(request, "name"),
            request.req().getContentLengthLong(),
            request.bodyInputStream());
    return Map.of("file", file.id());
  }

  private void download(Context request) throws IOException {
    guard.admit(request, DATABASE);
    request
        .contentType("application/octet-stream")
        .header("Content-Disposition", "attachment")
        .result(Files.newInputStream(shelf.find(parameter(request, "file")).path()));
  }

  private Map<String, @Nullable Object> act(Context request, Function<Actions, Action> kind)
      throws IOException, InterruptedException {
    Arguments given = Arguments.of(request);
    boolean dryRun = given.flag("dry_run");
    return pool.with(
        db -> {
          long started = System.nanoTime();
          var outcome = new Action.Outcome();
          try {
            Action action =
                kind.apply(new Actions(db, () -> parameter(request, "model"), given, shelf, jobs));
            given.refuseOthers();
            if (!dryRun) {
              action.work().accept(outcome);
            }
            Command command = action.command();
            outcome.fields.put(
                "command", command == null ? null : command.with(setup.flags()).toString());
            outcome.fields.put("sql", action.sql());
          } finally {
            db.readFiles(FileOptions.DEFAULT);
          }
          outcome.fields.put("notices", outcome.notices.stream().map(shelf::asNamed).toList());
          outcome.fields.put("ms", (double) (System.nanoTime() - started) / 1e6);
          return outcome.fields;
        });
  }

  private static String parameter(Context request, String name) {
    String value = request.queryParam(name);
    if (value == null) {
      throw new UsageException(
          "name a %s with ?%s=.".formatted(name.equals("name") ? "file" : name, name));
    }
    return value;
  }
}
