package sqlgrad.cli.studio;

import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.stream.IntStream;

/** A club's members, in a file that needs both an encoding and an order of dates. */
final class Members {
  private Members() {}

  static byte[] csv(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            id ->
                "%d,%s,%d,%02d/%02d/2023,%s,%s,%d\n"
                    .formatted(
                        id,
                        id % 3 == 0 ? "café" : "=1+1",
                        age(id),
                        id % 12 + 1,
                        id / 12 % 12 + 1,
                        id % 2 == 0,
                        left(id),
                        fee(id)))
        .collect(joining("", "id,plan,age,joined,active,outcome,fee\n", ""))
        .getBytes(Charset.forName("windows-1252"));
  }

  static int age(int id) {
    return 20 + id * 37 % 50;
  }

  /** The young leave, with exceptions that no column explains. */
  static String left(int id) {
    return (age(id) < 35) != (id % 13 == 0) ? "left" : "stayed";
  }

  static int fee(int id) {
    return 5_000 + 100 * age(id);
  }
}
