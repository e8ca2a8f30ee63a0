package sqlgrad.cli.studio;

import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Digits as strokes in a unit square, and images of them to train on where MNIST is not at hand.
 */
final class Handwriting {
  /** Each stroke is x and y by turns. */
  static final Map<String, double[][]> DIGITS =
      Map.of(
          "0",
              new double[][] {
                {.5, 0, .28, .12, .18, .5, .26, .88, .48, 1, .72, .86, .82, .48, .72, .12, .5, 0}
              },
          "1", new double[][] {{.55, 0, .45, 1}},
          "3",
              new double[][] {
                {.2, .08, .5, 0, .75, .12, .72, .34, .42, .47, .76, .58, .8, .82, .52, 1, .15, .92}
              },
          "4", new double[][] {{.3, 0, .12, .55, .85, .55}, {.7, .02, .65, 1}},
          "7", new double[][] {{.15, .02, .85, 0, .6, .5, .42, 1}});

  private Handwriting() {}

  /** A file of JSON lines with {@code pixels} and {@code label}. A few labels are wrong. */
  static Path images(Path folder) throws IOException {
    var random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int n = 0; n < 60; n++) {
      for (String digit : new TreeSet<>(DIGITS.keySet())) {
        String label = n == 0 && digit.equals("7") ? "1" : digit;
        lines.add(
            "{\"pixels\": %s, \"label\": %s}"
                .formatted(Arrays.toString(image(DIGITS.get(digit), random)), label));
      }
    }
    return Files.write(folder.resolve("images.jsonl"), lines);
  }

  /** Some 20 pixels high, with its mass in the middle of 28. */
  private static int[] image(double[][] strokes, Random random) {
    List<Point2D> ink = new ArrayList<>();
    for (double[] stroke : strokes) {
      double[] shaky =
          Arrays.stream(stroke).map(at -> 17.6 * at + 0.6 * random.nextGaussian()).toArray();
      for (int i = 2; i < shaky.length; i += 2) {
        double length = Point2D.distance(shaky[i - 2], shaky[i - 1], shaky[i], shaky[i + 1]);
        for (double along = 0; along < 1; along += 0.5 / length) {
          ink.add(
              new Point2D.Double(
                  shaky[i - 2] + along * (shaky[i] - shaky[i - 2]),
                  shaky[i - 1] + along * (shaky[i + 1] - shaky[i - 1])));
        }
      }
    }
    double x = ink.stream().mapToDouble(Point2D::getX).average().orElseThrow() - 14;
    double y = ink.stream().mapToDouble(Point2D::getY).average().orElseThrow() - 14;
    return IntStream.range(0, 784)
        .map(
            i ->
                ink.stream()
                        .anyMatch(
                            point -> point.distance(x + i % 28, y + Math.floorDiv(i, 28)) < 1.2)
                    ? 255
                    : 0)
        .toArray();
  }
}
