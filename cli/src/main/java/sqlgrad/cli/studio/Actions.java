package sqlgrad.cli.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.cli.format.Format;
import sqlgrad.cli.format.Notices;
import sqlgrad.model.Findings;
import sqlgrad.model.Model;
import sqlgrad.model.PostgresCalls;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/**
 * What the API can do with the token. Each reads all of its arguments before it does anything.
 *
 * @param name that of the model, for which not every action asks
 */
record Actions(Sqlgrad db, Supplier<String> name, Arguments given, Shelf shelf, Jobs jobs) {
  static final Map<String, Function<Actions, Action>> ALL =
      Map.ofEntries(
          entry("head", Actions::head),
          entry("load", Actions::load),
          entry("plan", Actions::plan),
          entry("train", Actions::train),
          entry("stop", Actions::stop),
          entry("threshold", Actions::threshold),
          entry("examples", Actions::examples),
          entry("importance", Actions::importance),
          entry("drift", Actions::drift),
          entry("audit", Actions::audit),
          entry("view", Actions::view),
          entry("scored", Actions::scored),
          entry("export", Actions::export),
          entry("rollback", Actions::rollBack),
          entry("drop", Actions::drop));

  private Action head() {
    ChosenSource source = source();
    return new Action(null, null, outcome -> outcome.show(db.head(source.openIn(db), 5)));
  }

  private Action load() {
    ChosenSource source = source();
    String table = given.text("into");
    UsageException.unless(source.isFile(), "only a file can be loaded.");
    return new Action(
        Command.of("load", table, source.name()).with(source.flags()),
        null,
        outcome -> {
          long rows = db.load(table, List.of(Path.of(source.openIn(db))), null, false, outcome);
          outcome.notice(Notices.loaded(rows, table));
        });
  }

  /** Under a name of its own, so that it waits for no other run. */
  private Action plan() {
    ChosenSource source = source();
    Function<Sqlgrad, Training> training = training("preview " + UUID.randomUUID(), source);
    return new Action(null, null, outcome -> training.apply(db).listener(outcome).preview());
  }

  /** A run that is resumed needs no source. */
  private Action train() {
    String model = name.get();
    ChosenSource source = given.has("table") || given.has("file") ? source() : null;
    Function<Sqlgrad, Training> training = training(model, source);
    Command command = Command.of("train", model);
    return new Action(
        (source == null ? command : command.from(source))
            .with(training(model, null).apply(db).flags()),
        source != null && source.isFile() ? null : training.apply(db).call(),
        outcome ->
            jobs.start(model, (own, listener) -> training.apply(own).listener(listener).run()));
  }

  private Function<Sqlgrad, Training> training(String model, @Nullable ChosenSource source) {
    Function<Sqlgrad, Training> training =
        own -> {
          String address = source == null ? null : source.openIn(own);
          return address == null ? own.train(model) : own.train(model).from(address);
        };
    for (Option option : Option.ofTraining()) {
      if (given.has(option.sqlName()) && option.domain().kind() != Domain.Kind.SOURCE) {
        training = training.andThen(setter(option));
      }
    }
    return training;
  }

  private Function<Training, Training> setter(Option option) {
    String argument = option.sqlName();
    if (option.domain().kind() == Domain.Kind.COLUMNS
        || option.domain().kind() == Domain.Kind.KINDS) {
      List<String> values = given.texts(argument);
      return training -> training.set(option, values);
    }
    Object value =
        option.domain().kind() == Domain.Kind.FLAG ? given.flag(argument) : given.text(argument);
    return training -> training.set(option, value);
  }

  private Action stop() {
    String model = name.get();
    return new Action(null, null, outcome -> jobs.stop(model));
  }

  private Action threshold() {
    Training change =
        db.train(name.get()).resume(true).threshold(given.number("threshold", 0.5, 0, 1));
    return new Action(
        Command.of("train", name.get()).with(change.flags()),
        change.call(),
        outcome -> {
          // Resuming such a model would also train it.
          if (db.model(name.get()).inspect().versions().stream().anyMatch(Actions::hasStepsLeft)) {
            throw new SqlgradException(
                "model \"%s\" has steps left to take. Finish its run first.".formatted(name.get()));
          }
          change.listener(outcome).run();
        });
  }

  private static boolean hasStepsLeft(Row version) {
    String status = version.text("status");
    return !status.equals("previous") && !(status.equals("ready") && version.flag("complete"));
  }

  private Action examples() {
    ChosenSource source = source();
    return new Action(
        null, null, outcome -> outcome.show(model(source).examples(source.address(), 100)));
  }

  private Action importance() {
    ChosenSource source = source();
    return new Action(
        Command.of("explain", name.get()).from(source).with("--overall"),
        null,
        outcome -> outcome.show(model(source).importance(source.address())));
  }

  private Action drift() {
    ChosenSource source = source();
    return new Action(
        Command.of("drift", name.get()).from(source),
        call("nn_drift", source),
        outcome -> outcome.show(model(source).drift(source.address())));
  }

  private Action audit() {
    ChosenSource source = source();
    int top = given.count("top", 50, 1, 500);
    String text = given.optional("text");
    return new Action(
        Command.of("audit", name.get())
            .from(source)
            .with("--top", String.valueOf(top))
            .with(text == null ? List.of() : List.of("--text", text)),
        text == null ? call("nn_audit", source) : call("nn_audit", source, text),
        outcome -> {
          Findings found =
              model(source).listener(outcome).auditByToken(source.address(), text, top);
          outcome.show(found.oddest());
          outcome.fields.put("shapes", found.shapes());
          outcome.fields.put("unusual", found.unusual());
        });
  }

  private Action view() {
    ChosenSource source = source();
    String view = given.text("view");
    boolean replace = given.flag("replace");
    UsageException.unless(!source.isFile(), "a view reads a table. Load the file into one first.");
    return new Action(
        Command.of("predict", name.get())
            .from(source)
            .with("--view", view)
            .with(replace ? List.of("--replace") : List.of()),
        call("nn_create_view", source, view, replace),
        outcome -> {
          model(source).createView(source.address(), view, replace);
          outcome.notice(Notices.createdView(view));
        });
  }

  /** Into a file first, so that a failure half way is not taken for the end. */
  private Action scored() {
    ChosenSource source = source();
    String result =
        (source.isFile() ? source.name().replaceFirst("\\..*", "") : plain(source.name()))
            + "-scored.csv";
    return new Action(
        Command.of("predict", name.get()).from(source).with("--format", "csv").into(result),
        source.isFile()
            ? null
            : call("nn_create_view", source, "scored") + "\nSELECT * FROM scored;",
        outcome -> {
          Shelf.Item file = shelf.reserve(result);
          try (var out = new PrintWriter(file.path().toFile(), UTF_8)) {
            model(source)
                .listener(outcome)
                .predict(source.address(), (columns, rows) -> Format.CSV.print(out, columns, rows));
            if (out.checkError()) {
              throw new SqlgradException(
                  "cannot write " + result + ". The temporary folder may be full.");
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          outcome.offer(file);
        });
  }

  private Action export() {
    String result = plain(name.get()) + ".jsonl";
    return new Action(
        Command.of("export", name.get(), result),
        null,
        outcome -> {
          Shelf.Item file = shelf.reserve(result);
          db.model(name.get()).export(file.path());
          outcome.offer(file);
        });
  }

  private Action rollBack() {
    return new Action(
        Command.of("rollback", name.get()),
        PostgresCalls.select("nn_rollback", name.get()),
        outcome -> db.model(name.get()).rollBack());
  }

  private Action drop() {
    return new Action(
        Command.of("drop", name.get()),
        PostgresCalls.select("nn_drop_model", name.get()),
        outcome -> {
          Model model = db.model(name.get());
          List<String> views = model.views();
          model.drop();
          jobs.forget(name.get());
          Notices.dropped(name.get(), views).forEach(outcome::notice);
        });
  }

  private ChosenSource source() {
    return ChosenSource.of(given, shelf, db);
  }

  private Model model(ChosenSource source) {
    source.openIn(db);
    return db.model(name.get());
  }

  private @Nullable String call(String function, ChosenSource source, Object... more) {
    Stream<Object> arguments =
        Stream.concat(Stream.of(name.get(), source.address()), Stream.of(more));
    return source.isFile() ? null : PostgresCalls.select(function, arguments.toArray());
  }

  /** As the stem of a file's name. */
  private static String plain(String text) {
    return text.replaceAll("(?U)\\W+", "_");
  }
}
