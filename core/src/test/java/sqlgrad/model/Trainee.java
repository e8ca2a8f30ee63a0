package sqlgrad.model;

import java.io.IOException;
import java.nio.file.Path;
import sqlgrad.sql.Row;

/** A process for tests to kill. It resumes a run, reports each stage, and stalls before the end. */
final class Trainee {
  static final int EPOCHS = 45;

  private Trainee() {}

  static Training training(Sqlgrad db, String model) {
    return db.train(model)
        .from("keyless")
        .target("churned")
        .hidden(4)
        .batch(16)
        .epochs(EPOCHS)
        .resume(true);
  }

  static Process start(String location) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Trainee.class.getName(),
            location)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  public static void main(String[] arguments) {
    Sqlgrad db = Sqlgrad.open(arguments[0]);
    System.out.println("open");
    Listener reporter =
        new Listener() {
          private int ended;

          @Override
          public void notice(String message) {
            if (message.startsWith("Training")) {
              System.out.println("staged");
            }
          }

          @Override
          public void epochEnded(Row run, int epochs) {
            System.out.println(run.integer("epoch"));
            if (++ended == 2) {
              ProcessHandle.current().parent().orElseThrow().onExit().join();
            }
          }
        };
    training(db, "killed").listener(reporter).run();
  }
}
