package sqlgrad.model;

import sqlgrad.data.Task;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Store;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Stores an exported model and publishes it, or changes nothing. */
final class Import {
  private Import() {}

  static void of(Engine engine, ModelFile file, String model, boolean replace) {
    var store = new Store(engine);
    try (Lease lease = engine.lease(model)) {
      lease.hold(
          () -> {
            if (!replace && store.names().contains(model)) {
              throw new SqlgradException(
                  "model \""
                      + model
                      + "\" already exists. Choose another name with --as, or use --replace.");
            }
            int id = engine.nextVersion();
            engine.receiveTensors(
                tensors -> {
                  new Inserts(
                          engine.keeper().syntax(),
                          Sql.of("{}", engine.schema()),
                          Sql.of("{}", tensors),
                          model,
                          Sql.of("{}", id),
                          engine.keeper().database()::execute)
                      .write(file);
                  verify(engine, file, id, tensors);
                });
            store.name(model);
            store.publish(model, id);
            new Views(engine, model).refresh();
          });
    }
  }

  /** A checksum shows that a file is whole, and not that it was sqlgrad that wrote it. */
  private static void verify(Engine engine, ModelFile file, int id, Name tensors) {
    Stored stored;
    try {
      stored = Stored.of(engine, new Store(engine).row(id));
      Limit.PARAMETERS.check(
          new Chain(stored.version().network()).parameters(), file.file().toString());
      if (stored.task() == Task.LANGUAGE || stored.row().get("target_column") != null) {
        stored.encoding(null);
      }
    } catch (SqlgradException e) {
      throw e;
    } catch (RuntimeException e) {
      throw file.damaged("its settings or its layers are not those of any model");
    }
    Network network = stored.version().network();
    SqlgradException.raiseIf(engine.objection(network));
    if (!network.fitsTogether()) {
      throw file.damaged("its layers do not fit together");
    }
    Sql misfits =
        engine
            .shared("misfits.sql")
            .with("version", id)
            .with("tensors", tensors)
            .with("slots", Sql.column(stored.version().recipe().optimizer().slots()))
            .with("labels", stored.task() == Task.REGRESS ? 0 : network.outputs())
            .with("inputs", stored.row().get("target_column") == null ? 0 : network.inputs())
            .sql();
    for (Row misfit : engine.keeper().database().rows(misfits)) {
      throw file.damaged(misfit.text("part") + " does not fit its layers");
    }
  }
}
