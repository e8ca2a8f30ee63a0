package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Rows;

class ExcelTest {
  private static final Sqlgrad DB = Sqlgrad.open("jdbc:duckdb:");

  @TempDir Path folder;

  @AfterAll
  static void close() {
    DB.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aSheetLoadsAsItsCsvDoes(long seed) throws IOException {
    RandomTable table = RandomTable.of(seed, 50);
    Path book =
        book(
            workbook -> {
              Worksheet sheet = workbook.newWorksheet("Data");
              sheet.value(0, 0, "A title");
              RandomTable.COLUMNS.forEach(
                  name -> sheet.value(2, RandomTable.COLUMNS.indexOf(name), name));
              for (int i = 0; i < table.rows().size(); i++) {
                for (int k = 0; k < RandomTable.COLUMNS.size(); k++) {
                  put(sheet, i + 3, k, table.rows().get(i).get(k));
                }
              }
            });
    assertThat(load(book, null))
        .isEqualTo(load(table.csv(folder.resolve("t.csv"), RandomTable.Writer.PLAIN), null));
  }

  @Test
  void aSheetIsChosenByNameOrNumberAndCodesKeepTheirZeros() throws IOException {
    Path book =
        book(
            workbook -> {
              workbook.newWorksheet("Notes").value(0, 0, "nothing");
              Worksheet sheet = workbook.newWorksheet("Codes");
              sheet.value(0, 0, "zip");
              sheet.value(1, 0, 501);
              sheet.style(1, 0).format("00000").set();
            });
    assertThat(load(book, "codes").only().values()).containsExactly(1L, "00501");
    assertThat(load(book, "2")).isEqualTo(load(book, "Codes"));
    assertThatThrownBy(() -> load(book, "Sales"))
        .hasMessageEndingWith("has no sheet \"Sales\". It has Notes, Codes.");
  }

  @Test
  void whatCannotBeReadIsNamed() throws IOException {
    Path book =
        book(
            workbook -> {
              Worksheet sheet = workbook.newWorksheet("Data");
              sheet.value(0, 0, "total");
              sheet.formula(1, 0, "1+1");
            });
    assertThatThrownBy(() -> load(book, null))
        .hasMessageMatching("cell A2 of .* has a formula that was never computed.*");
    Files.writeString(book, "a,b\n1,2\n");
    assertThatThrownBy(() -> load(book, null))
        .hasMessageContaining("cannot be read as an .xlsx workbook");
  }

  private static void put(Worksheet sheet, int row, int column, Object value) {
    if (value instanceof Number number) {
      sheet.value(row, column, number);
      sheet.style(row, column).format("#,##0.00 \"days\"").set();
    } else if (value instanceof LocalDate day) {
      sheet.value(row, column, day);
      sheet.style(row, column).format("dd/mm/yy").set();
    } else if (value instanceof LocalTime time) {
      sheet.value(row, column, time.toSecondOfDay() / 86400.0);
      sheet.style(row, column).format("h:mm AM/PM").set();
    } else if (value instanceof Boolean truth) {
      sheet.value(row, column, truth);
    } else if (value != null) {
      sheet.value(row, column, value.toString());
    }
  }

  private Path book(Consumer<Workbook> writer) throws IOException {
    Path file = folder.resolve("t.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        var workbook = new Workbook(out, "test", "1.0")) {
      writer.accept(workbook);
    }
    return file;
  }

  private static Rows load(Path file, String sheet) {
    DB.readFiles(new FileOptions(StandardCharsets.UTF_8, null, null, null, null, false, sheet));
    DB.load("t", List.of(file), null, true);
    return DB.query("FROM t ORDER BY id");
  }
}
