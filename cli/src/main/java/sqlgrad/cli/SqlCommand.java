package sqlgrad.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.DemoCorpus;
import sqlgrad.model.Dialect;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "sql",
    description = "Print the SQL that sqlgrad writes.",
    footer = "  sqlgrad sql step demo_sql",
    subcommands = {
      SqlCommand.Install.class,
      SqlCommand.Step.class,
      SqlCommand.Inserts.class,
      SqlCommand.Corpus.class
    })
final class SqlCommand {
  @Command(
      name = "install",
      description = "Print the script that creates sqlgrad's tables and functions.",
      footer = "  sqlgrad sql install --engine postgres > install.sql")
  static final class Install extends BaseCommand {
    @Mixin EngineOption engine = new EngineOption();

    @Override
    public void run() {
      out().println(engine.or(options()).installScript(options().schema));
    }
  }

  @Command(
      name = "corpus",
      description = "Print the bundled queries as the table demo_queries.",
      footer = "  sqlgrad sql corpus > corpus.sql")
  static final class Corpus extends BaseCommand {
    @Override
    public void run() {
      out().println(DemoCorpus.script());
    }
  }

  @Command(
      name = "step",
      description = "Print the SQL that trains a model.",
      footer = "  sqlgrad sql step churn")
  static final class Step extends DatabaseCommand {
    @Parameters(paramLabel = "MODEL")
    String model;

    @Override
    void run(Sqlgrad db) {
      out().println(db.model(model).trainingSql());
    }
  }

  @Command(
      name = "model",
      description = "Print a model as INSERTs, for a database where sqlgrad is installed.",
      footer = "  sqlgrad sql model churn --engine postgres > churn.sql")
  static final class Inserts extends DatabaseCommand {
    @Parameters(paramLabel = "MODEL")
    String model;

    @Mixin EngineOption engine = new EngineOption();

    @Override
    void run(Sqlgrad db) {
      db.model(model).inserts(engine.or(options()), out()::println);
    }
  }

  /** The engine to write for. */
  static final class EngineOption {
    @Option(
        names = "--engine",
        paramLabel = "NAME",
        description = "duckdb, postgres or sqlserver. Default: that of --db.")
    @Nullable Dialect dialect;

    Dialect or(GlobalOptions options) {
      return dialect == null ? Dialect.of(options.location()) : dialect;
    }
  }
}
