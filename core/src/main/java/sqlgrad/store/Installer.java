package sqlgrad.store;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sqlgrad.engine.Build;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Script;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/**
 * Puts sqlgrad's tables, views and functions into a schema, keeps them current, and takes them out.
 */
public final class Installer {
  private final Engine engine;

  public Installer(Engine engine) {
    this.engine = engine;
  }

  /** Whether the schema already holds exactly this script's objects. */
  public boolean isCurrent() {
    // The build is compared first, since writing the script takes a third of a second.
    return installed()
        .filter(
            stamp ->
                Build.ID.filter(stamp::endsWith).isPresent() || stamp.startsWith(script().digest()))
        .isPresent();
  }

  private Script script() {
    return engine.storage().engine().script();
  }

  /**
   * Installs or upgrades in one transaction, keeping the models. Returns the database's warnings.
   */
  public List<String> install() {
    if (installed().isEmpty()) {
      requireFreeNames();
    }
    try {
      return engine.storage().install(script());
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "cannot install sqlgrad in schema " + engine.schema() + ": " + e.getMessage(), e);
    }
  }

  /** Drops what the script creates, and nothing else. */
  public void uninstall() {
    engine
        .catalog()
        .drop(
            Stream.concat(
                    Script.declared(script().definitions()).stream(), script().retired().stream())
                .toList());
  }

  /** The digest of the routines that are there. A newer format is refused. */
  public Optional<String> installed() {
    if (!engine.catalog().isInstalled()) {
      return Optional.empty();
    }
    Row stored =
        engine.storage().engine().database().row("SELECT * FROM {}.nn_format", engine.schema());
    requireKnown(stored.integer("format"), "in schema " + engine.schema());
    return Optional.of(stored.text("routines"));
  }

  public static void requireKnown(int format, String place) {
    if (format > Script.FORMAT) {
      throw new SqlgradException(
          "the models %s were stored by a newer sqlgrad (format %d). Upgrade sqlgrad."
              .formatted(place, format));
    }
  }

  private void requireFreeNames() {
    List<String> taken = engine.catalog().objects();
    for (Script.Declared object : Script.declared(script().definitions())) {
      if (taken.contains(object.name())) {
        throw new SqlgradException(
            "%s.%s exists and is not sqlgrad's. Give sqlgrad a schema of its own with --schema."
                .formatted(engine.schema(), object.name()));
      }
    }
  }
}
