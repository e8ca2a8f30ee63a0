package sqlgrad.store;

import java.nio.file.Path;
import sqlgrad.encode.Encoding;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.model.option.Limit;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Stores the model in a file and publishes it. Run it as one transaction, under the lease. */
public record Import(Engine engine, Path file, String model) {
  /** {@code rows} are the file's own, or those that they became in today's format. */
  public void store(ModelRows rows, boolean replace) {
    var store = new ModelStore(engine);
    if (!replace && store.names().contains(model)) {
      throw new SqlgradException(
          "model \""
              + model
              + "\" already exists. Choose another name with --as, or use --replace.");
    }
    int id = engine.storage().nextVersion();
    store
        .engine()
        .receiveTensors(
            tensors -> {
              insert(store, rows, id, tensors);
              verify(store, id, tensors);
            });
    Template files = store.template("store/add_name.sql").with("model", model).with("version", id);
    store.execute(files.sql());
    store.execute(files.value("store/publish.sql"));
  }

  /** Migrates the rows of an older file, in an empty database. */
  public ModelRows migrate(ModelRows older) {
    var store = new ModelStore(engine);
    try {
      Migration.load(
          store.engine(), older.format(), () -> insert(store, older, 1, store.engine().tensors()));
      return new Export(store, store.version(1));
    } catch (IllegalStateException | IllegalArgumentException e) {
      throw notAModel();
    }
  }

  private void insert(ModelStore store, ModelRows rows, int id, Name tensors) {
    new Inserts(
            store.engine().syntax(),
            Sql.of("{}", engine.schema()),
            Sql.of("{}", tensors),
            model,
            Sql.of("{}", id),
            store::execute)
        .write(rows);
  }

  /** A checksum shows that a file is whole, and not that it was sqlgrad that wrote it. */
  private void verify(ModelStore store, int id, Name tensors) {
    Plan plan;
    try {
      plan = store.plan(store.version(id));
      Limit.PARAMETERS.check(new Chain(plan.network()).parameters(), file.toString());
      plan.version().task();
      Encoding.of(plan.version());
      if (plan.version().knowsColumns()) {
        plan.version().labelType();
      }
    } catch (SqlgradException e) {
      throw e;
    } catch (RuntimeException e) {
      throw notAModel();
    }
    Network network = plan.network();
    engine.capabilities().require(network);
    if (!network.fitsTogether()) {
      throw ModelFile.damaged(file, "its layers do not fit together");
    }
    Sql misfits =
        store
            .template("store/misfits.sql")
            .with("version", id)
            .with("tensors", tensors)
            .with("slots", Sql.column(plan.recipe().optimizer().slots()))
            .with("labels", plan.version().hasLabels() ? network.outputs() : 0)
            .with("inputs", plan.version().knowsColumns() ? network.inputs() : 0)
            .sql();
    for (Row misfit : store.rows(misfits)) {
      throw ModelFile.damaged(file, misfit.text("part") + " does not fit its layers");
    }
    store.engine().admit(network);
  }

  private SqlgradException notAModel() {
    return ModelFile.damaged(file, "its settings or its layers are not those of any model");
  }
}
