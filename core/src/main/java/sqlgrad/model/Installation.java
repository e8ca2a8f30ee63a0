package sqlgrad.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.score.Views;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.Installer;
import sqlgrad.store.ModelStore;

/** Puts sqlgrad into a schema, and takes it out. {@link Sqlgrad#open} installs on first use. */
public final class Installation {
  private Installation() {}

  /** Installs or upgrades, with the kernels that suit the database now. Returns its warnings. */
  public static List<String> install(String location, @Nullable String schema) {
    try (Engine engine = Dialect.connect(location, schema)) {
      return install(engine);
    }
  }

  /** Installs, unless the schema already holds exactly this sqlgrad. */
  static List<String> ensure(Engine engine) {
    return new Installer(engine).isCurrent() ? List.of() : install(engine);
  }

  private static List<String> install(Engine engine) {
    List<String> warnings = new ArrayList<>(new Installer(engine).install());
    warnings.addAll(Views.of(engine).upgrade());
    return warnings;
  }

  /**
   * Drops sqlgrad's own objects in one transaction, and returns whether there were any.
   *
   * @param force whether to drop models and their scoring views too, and not refuse
   */
  public static boolean uninstall(String location, @Nullable String schema, boolean force) {
    try (Engine engine = Dialect.connect(location, schema)) {
      var installer = new Installer(engine);
      if (installer.installed().isEmpty()) {
        return false;
      }
      engine
          .database()
          .transaction(
              () -> {
                requireUnused(engine, force);
                Views.dropAll(engine);
                installer.uninstall();
              });
      return true;
    }
  }

  private static void requireUnused(Engine engine, boolean force) {
    List<String> models = new ModelStore(engine).names();
    if (engine.storage().engine().database().count(engine.storage().inTraining()) > 0) {
      throw new SqlgradException(
          "a model in schema " + engine.schema() + " is being trained. Stop that first.");
    } else if (!force && !models.isEmpty()) {
      throw new SqlgradException(
          "schema %s holds the model \"%s\"%s. Drop or export each, or use --force to lose them."
              .formatted(
                  engine.schema(),
                  models.get(0),
                  models.size() > 1 ? " and " + (models.size() - 1) + " more" : ""));
    }
  }
}
