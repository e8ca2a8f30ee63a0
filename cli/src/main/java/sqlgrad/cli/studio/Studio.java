package sqlgrad.cli.studio;

import static java.util.Objects.requireNonNullElse;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.Listener;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/** Serves the page from the jar, and the JSON API from the database. */
public final class Studio implements AutoCloseable {
  /** Rows, with the query that gave them and its time. */
  record Answer(List<Map<String, @Nullable Object>> rows, String sql, double ms) {}

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Guard guard;
  private final Pool pool;
  private final Jobs jobs;
  private final Javalin server;

  /** {@code demos} trains each model that the page may ask for. */
  public Studio(
      Supplier<Sqlgrad> opener,
      Guard guard,
      int port,
      Map<String, BiConsumer<Sqlgrad, Listener>> demos) {
    this.guard = guard;
    pool = new Pool(opener);
    jobs = new Jobs(opener, demos);
    server =
        Javalin.create(
            config -> {
              config.staticFiles.add("/studio");
              config.http.prefer405over404 = true;
            });
    route();
    try {
      server.start(guard.address().getHostAddress(), port);
    } catch (JavalinBindException e) {
      pool.close();
      throw new SqlgradException(
          "cannot listen on port %d of %s. It is in use, or not this machine's; choose another --port or --host."
              .formatted(port, guard.address().getHostAddress()),
          e);
    }
  }

  public String address() {
    return guard.link(server.port());
  }

  private void route() {
    server.before(
        request -> {
          HEADERS.forEach(request::header);
          guard.admit(request::header, false);
        });
    server.get("/api/models", guarded(request -> pool.with(db -> answer(db, db::models))));
    server.get("/api/demos", guarded(request -> jobs.statuses()));
    server.post(
        "/api/demos",
        guarded(
            request -> {
              jobs.start(model(request));
              return jobs.statuses();
            }));
    Questions.GET.forEach((path, question) -> server.get("/api/" + path, asking(question)));
    Questions.POST.forEach((path, question) -> server.post("/api/" + path, asking(question)));
    server.exception(
        HttpResponseException.class, (error, request) -> fail(request, error.getStatus(), error));
    server.exception(UsageException.class, (error, request) -> fail(request, 400, error));
    server.exception(SqlgradException.class, (error, request) -> fail(request, 422, error));
    server.exception(Exception.class, (error, request) -> fail(request, 500, error));
  }

  private interface Work {
    Object on(Context request) throws IOException, InterruptedException;
  }

  private Handler guarded(Work work) {
    return request -> {
      guard.admit(request::header, true);
      request.json(work.on(request));
    };
  }

  private Handler asking(Questions.Question question) {
    return guarded(
        request -> {
          String name = model(request);
          Arguments given = Arguments.of(request);
          Function<Model, Rows> query = question.with(given);
          given.refuseOthers();
          return pool.with(db -> answer(db, () -> query.apply(db.model(name))));
        });
  }

  private static Answer answer(Sqlgrad db, Supplier<Rows> question) {
    Rows rows = question.get();
    Database.Timed query = db.lastQuery();
    return new Answer(
        rows.stream().map(Row::named).toList(), query.sql(), (double) query.time().toNanos() / 1e6);
  }

  private static String model(Context request) {
    String name = request.queryParam("model");
    if (name == null) {
      throw new UsageException("name a model with ?model=.");
    }
    return name;
  }

  private static void fail(Context request, int status, Exception error) {
    request
        .status(status)
        .json(Map.of("error", requireNonNullElse(error.getMessage(), error.toString())));
  }

  @Override
  public void close() {
    server.stop();
    jobs.close();
    pool.close();
  }
}
