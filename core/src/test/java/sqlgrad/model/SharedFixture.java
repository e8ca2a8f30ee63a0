package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.function.Executable;
import sqlgrad.sql.Row;

/** A database that other connections and processes can open too. */
interface SharedFixture extends TableContract {
  String location();

  /** Lets go of the database meanwhile, since some engines admit one process. */
  void whileClosed(Executable work) throws Throwable;

  /** Stops a run as a crash would, just after the checkpoint that ends an epoch. */
  default void interruptAfter(int epoch, Training training) {
    Listener crash =
        new Listener() {
          @Override
          public void epochEnded(Row run, int epochs) {
            if (run.integer("epoch") == epoch) {
              throw new IllegalStateException("crash");
            }
          }
        };
    assertThatThrownBy(() -> training.listener(crash).run()).hasMessage("crash");
    training.listener(new Listener() {});
  }

  default List<String> statuses() {
    return db().models().stream().map(row -> row.text("model") + " " + row.text("status")).toList();
  }
}
