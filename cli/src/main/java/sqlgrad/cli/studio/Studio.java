package sqlgrad.cli.studio;

import static java.util.Objects.requireNonNullElse;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/** Serves the page and the manual from the jar, and the JSON API from the database. */
public final class Studio implements AutoCloseable {
  /**
   * What a studio works on.
   *
   * @param flags the options by which a command finds the same database
   * @param demos trains each model that may be asked for without the token
   */
  public record Setup(
      Supplier<Sqlgrad> opener,
      List<String> flags,
      Map<String, BiConsumer<Sqlgrad, Listener>> demos) {}

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Guard guard;
  private final Pool pool;
  private final Shelf shelf;
  private final Jobs jobs;
  private final Javalin server;

  public Studio(Setup setup, Guard guard, int port) {
    this.guard = guard;
    pool = new Pool(setup.opener);
    shelf = new Shelf();
    jobs = new Jobs(setup.opener, shelf::asNamed);
    server =
        Javalin.create(
            config -> {
              config.staticFiles.add("/studio");
              config.http.prefer405over404 = true;
            });
    route();
    new Api(guard, pool, jobs, shelf, setup).route(server);
    try {
      server.start(guard.address().getHostAddress(), port);
    } catch (JavalinBindException e) {
      pool.close();
      shelf.close();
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
          guard.admit(request, Guard.Access.PAGE);
        });
    server.get("/manual/<page>", Manual::serve);
    server.exception(
        HttpResponseException.class, (error, request) -> fail(request, error.getStatus(), error));
    server.exception(UsageException.class, (error, request) -> fail(request, 400, error));
    server.exception(SqlgradException.class, (error, request) -> fail(request, 422, error));
    server.exception(Exception.class, (error, request) -> fail(request, 500, error));
  }

  private void fail(Context request, int status, Exception error) {
    request
        .status(status)
        .json(
            Map.of(
                "error", shelf.asNamed(requireNonNullElse(error.getMessage(), error.toString()))));
  }

  @Override
  public void close() {
    server.stop();
    jobs.close();
    pool.close();
    shelf.close();
  }
}
