package sqlgrad.model;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sqlgrad.sql.Sql;

/** Seeded rows of typed values, and the ways in which tools write them. */
record RandomTable(List<List<Object>> rows) {
  static final List<String> COLUMNS = List.of("price", "city", "member", "joined", "opens", "y");
  private static final List<String> CITIES = List.of("Orléans", "Oslo", "1.10", "NA");

  /** How one tool, or one person, writes values. */
  enum Writer {
    PLAIN(',', "yyyy-MM-dd", "true", "false"),
    PSQL(',', "yyyy-MM-dd", "t", "f"),
    AMERICAN(',', "MMM d, yyyy", "Y", "N"),
    GERMAN(';', "dd.MM.yyyy", "1", "0"),
    CARELESS('\t', "yyyy/M/d", "Yes ", " NO");

    private final char delimiter;
    private final String date;
    private final String yes;
    private final String no;

    Writer(char delimiter, String date, String yes, String no) {
      this.delimiter = delimiter;
      this.date = date;
      this.yes = yes;
      this.no = no;
    }

    String text(Object value) {
      if (value instanceof BigDecimal number) {
        return switch (this) {
          case AMERICAN -> String.format(Locale.US, "$%,(.2f", number);
          case GERMAN -> String.format(Locale.GERMANY, "%,.2f €", number);
          case CARELESS -> String.format(Locale.US, "%,.2f", number).replace(',', ' ');
          default -> number.toPlainString();
        };
      } else if (value instanceof LocalDate day) {
        return day.format(DateTimeFormatter.ofPattern(date, Locale.US));
      } else if (value instanceof LocalTime time) {
        return time.format(
            DateTimeFormatter.ofPattern(this == AMERICAN ? "h:mm a" : "HH:mm:ss", Locale.US));
      } else if (value instanceof Boolean truth) {
        return truth ? yes : no;
      } else if (value instanceof String city && this == CARELESS) {
        return Normalizer.normalize(city.toUpperCase(Locale.ROOT), Normalizer.Form.NFD) + " ";
      }
      return value == null ? (this == CARELESS ? "?" : "") : value.toString();
    }
  }

  static RandomTable of(long seed, int count) {
    var random = new Random(seed);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Object> row =
          Arrays.asList(
              BigDecimal.valueOf(random.nextInt(900_000) - 100_000, 2),
              CITIES.get(random.nextInt(CITIES.size())),
              random.nextBoolean(),
              LocalDate.of(2020, 1, 1).plusDays(random.nextInt(1500)),
              LocalTime.of(random.nextInt(24), random.nextInt(60)),
              random.nextInt(1000));
      if (random.nextInt(4) == 0) {
        row.set(random.nextInt(5), null);
      }
      rows.add(row);
    }
    return new RandomTable(rows);
  }

  /** Makes a table of typed columns or, with a writer, of its text. */
  void create(Fixture fixture, String name, Writer writer) {
    List<String> types =
        writer == null
            ? List.of(
                "DECIMAL(9, 2)",
                "VARCHAR",
                "BOOLEAN",
                "DATE",
                fixture.hasRoutines() ? "TIME" : "VARCHAR",
                "INTEGER")
            : Collections.nCopies(COLUMNS.size(), "VARCHAR");
    fixture.query(
        "CREATE TABLE "
            + name
            + " (id INTEGER PRIMARY KEY, "
            + IntStream.range(0, types.size())
                .mapToObj(k -> COLUMNS.get(k) + " " + types.get(k))
                .collect(joining(", "))
            + ")");
    Writer used = writer == null ? Writer.PLAIN : writer;
    fixture.query(
        "INSERT INTO " + name + " VALUES {}",
        Sql.rows(
            IntStream.range(0, rows.size()).boxed().toList(),
            i ->
                Stream.<Object>concat(
                        Stream.of(i),
                        rows.get(i).stream().map(value -> value == null ? null : used.text(value)))
                    .toList()));
  }

  Path csv(Path file, Writer writer) throws IOException {
    return Files.write(
        file,
        Stream.concat(Stream.of(List.<Object>copyOf(COLUMNS)), rows.stream())
            .map(
                row ->
                    row.stream()
                        .map(value -> '"' + writer.text(value) + '"')
                        .collect(joining("" + writer.delimiter)))
            .toList());
  }

  /** Numbers and booleans are JSON's own, unless the writer spells them. */
  List<String> json(Writer writer) {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(k -> '"' + COLUMNS.get(k) + "\": " + json(row.get(k), writer))
                    .collect(joining(", ", "{", "}")))
        .toList();
  }

  private static String json(Object value, Writer writer) {
    boolean bare = writer == Writer.PLAIN && (value instanceof Number || value instanceof Boolean);
    return value == null || bare ? String.valueOf(value) : '"' + writer.text(value) + '"';
  }
}
