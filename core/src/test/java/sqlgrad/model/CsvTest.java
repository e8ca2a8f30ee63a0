package sqlgrad.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Rows;

class CsvTest {
  private static final Sqlgrad DB = Sqlgrad.open("jdbc:duckdb:");

  @TempDir Path folder;

  @AfterAll
  static void close() {
    DB.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip,price,paid,day\n007,1234.5,Yes,2025-01-02\n120,,No,2025-03-25\n",
        "\uFEFFzip;price;paid;day\r\n007;1.234,5;Yes;02.01.2025\r\n120;NA;No;25.03.2025\r\n",
        "Sales, by day\n\nzip\tprice\tpaid\tday\n007\t$1,234.50\tYes\t1/2/2025\n\n\t\t\t\n120\t?\tNo\t3/25/2025",
        "Sales,,,,\nzip, price, paid, day,\n007, 1234.5, \"Yes\", 02/01/2025,\r120, , No, 25/03/2025,\n",
      })
  void readsFilesAsPeopleSaveThem(String text) throws IOException {
    assertThat(load(text))
        .isEqualTo(
            "[id, zip, price, paid, day] [1, 007, 1234.5, Yes, 2025-01-02] [2, 120, null, No, 2025-03-25]");
  }

  @Test
  void aFileWithNoHeaderKeepsItsFirstRow() throws IOException {
    assertThat(load("39, Private\n50, ?\n"))
        .isEqualTo("[id, column1, column2] [1, 39, Private] [2, 50, null]");
  }

  @Test
  void oneColumnOfSqlStaysOneColumn() throws IOException {
    assertThat(load("query\nSELECT a || b;\nSELECT a,\tb;\n\"SELECT \"\"x\"\",\n 2;\"\n"))
        .isEqualTo("[id, query] [1, SELECT a || b;] [2, SELECT a,\tb;] [3, SELECT \"x\",\n 2;]");
  }

  @Test
  void naIsTextUnlessTheFileUsesItForNumbers() throws IOException {
    assertThat(load("country,n\nNA,1\nNL,2\n")).contains("[1, NA, 1]");
    assertThat(load("country,n\nNA,NA\nNL,2\n")).contains("[1, null, null]");
    assertThat(load("country,n\nNA,NA\n,2\nNL,3\n")).contains("[1, NA, null]");
  }

  @Test
  void whatIsAmbiguousNamesTheOptionThatSettlesIt() throws IOException {
    assertThatThrownBy(() -> load("a,day\n1,01/02/2025\n"))
        .hasMessageEndingWith(
            "whether 01/02/2025 in column \"day\" has its day or its month first. Use --date-order dmy or mdy.");
    assertThatThrownBy(() -> load("a;n\n1;1,250\n"))
        .hasMessageEndingWith("Use --decimal point or comma.");
    byte[] latin = "a;day;n\né;01/02/2025;1,250\n".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> load(latin, FileOptions.DEFAULT))
        .hasMessageContaining("is not UTF-8 text. Name its encoding");
    assertThat(
            load(
                latin,
                new FileOptions(
                    ISO_8859_1,
                    null,
                    null,
                    FileOptions.Decimal.COMMA,
                    FileOptions.DateOrder.MDY,
                    false,
                    null)))
        .endsWith("[1, é, 2025-01-02, 1.25]");
  }

  @Test
  void whatLooksTheSameIsTheSame() throws IOException {
    assertThat(load("name,n\nZoe\u0308\u00A0L,１２\nx,3-\ny,#DIV/0!\n"))
        .endsWith("[1, Zoë L, 12.0] [2, x, -3.0] [3, y, null]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,n,m\n,-,-\na,1,2\nb,3,4\n",
        "Who,,\nname,n,m\na,1,2\nb,3,4\n",
        "Who,Counts,\nname,n,m\na,1,2\nb,3,4\n",
        "name,n,m\na,1,2\nname,n,m\nb,3,4\n"
      })
  void groupsEmptyUnitsAndARepeatedHeaderAreNotData(String text) throws IOException {
    assertThat(load(text)).isEqualTo("[id, name, n, m] [1, a, 1, 2] [2, b, 3, 4]");
  }

  @Test
  void aRowOfUnitsIsNamedAndAStrayWordIsData() throws IOException {
    assertThatThrownBy(() -> load("name,n\n\n,kg\na,1\nb,2\nc,3\n"))
        .hasMessageMatching("line 3 of .* looks like units or a second header.*");
    assertThat(load("name,n\nz,ask\na,1\nb,2\nc,3\n")).contains("[1, z, ask]");
  }

  @Test
  void aCodeFenceIsNamed() {
    assertThatThrownBy(() -> load("```csv\nname,n\na,1\nb,2\n```\n"))
        .hasMessageContaining("Markdown code fence");
  }

  @Test
  void aDayPastTheTwelfthSettlesADateWithAShortYear() throws IOException {
    assertThat(load("day,n\n30/01/05,2\n1/02/05,4\n"))
        .endsWith("[1, 2005-01-30, 2] [2, 2005-02-01, 4]");
  }

  @Test
  void aYearThatMayComeFirstIsAskedAbout() throws IOException {
    String days =
        IntStream.rangeClosed(1, 28)
            .mapToObj("24-01-%02d,1\n"::formatted)
            .collect(Collectors.joining("", "day,n\n", ""));
    assertThatThrownBy(() -> load(days))
        .hasMessageEndingWith("has its year first. Use --date-order ymd, dmy or mdy.");
    assertThat(
            load(
                days.getBytes(UTF_8),
                new FileOptions(UTF_8, null, null, null, FileOptions.DateOrder.YMD, false, null)))
        .endsWith("[28, 2024-01-28, 1]");
  }

  @Test
  void aZoneCountsHoweverItIsWritten() throws IOException {
    load("at,n\n2024-03-05 07:00:00 EST,1\n2024-03-05 13:00:00 +0100,2\n");
    assertThat(DB.query("SELECT DISTINCT epoch(\"at\") % 86400 AS s FROM t").only().number("s"))
        .isEqualTo(43200);
    assertThat(load("at,n\n2024-03-05 3:05 PM,1\n")).contains("2024-03-05 15:05");
  }

  @Test
  void yearsCanNameColumns() throws IOException {
    assertThat(load("land,2021,2022\na,1,2\nb,3,4\nc,5,6\n"))
        .startsWith("[id, land, 2021, 2022] [1, a, 1, 2]");
  }

  @Test
  void spacesPartColumnsInAFileThatIsNotNamedCsv() throws IOException {
    DB.readFiles(FileOptions.DEFAULT);
    Path file =
        Files.writeString(
            folder.resolve("cars.data"), " 34.9   4\t\"ford b\"\n  9.5  12\t\"fiat\"\n");
    DB.load("t", List.of(file), null, true);
    assertThat(DB.query("FROM t WHERE id = 1").only().values())
        .containsExactly(1L, 34.9, 4L, "ford b");
  }

  @Test
  void aRowOfTotalsIsNotData() {
    assertThatThrownBy(() -> load("name,n\na,1\nb,2\nTotal,3\n"))
        .hasMessageContaining("ends in a row of totals");
  }

  @Test
  void aRaggedRowIsNeverDropped() {
    assertThatThrownBy(() -> load("id,query\n1,SELECT a\n2,SELECT a, b\n"))
        .hasMessageMatching("line 3 of .* has 3 cells, and the table has 2 columns.*");
  }

  private String load(String text) throws IOException {
    return load(text.getBytes(UTF_8), FileOptions.DEFAULT);
  }

  private String load(byte[] bytes, FileOptions options) throws IOException {
    DB.readFiles(options);
    DB.load("t", List.of(Files.write(folder.resolve("t.csv"), bytes)), null, true);
    Rows rows = DB.query("FROM t ORDER BY id");
    return rows.stream()
        .map(row -> " " + row.values())
        .reduce(rows.columns().toString(), String::concat);
  }
}
