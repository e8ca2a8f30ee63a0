package sqlgrad.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  @Test
  void onlyTemplatesAreCode() {
    assertThat(Sql.of("SELECT {}, {} FROM {}", "O'Brien {}", null, Name.of("a\"b", "c.d")))
        .hasToString("SELECT 'O''Brien {}', NULL FROM \"a\"\"b\".\"c.d\"");
  }

  @Test
  void numbersKeepTheirTypeAndSign() {
    assertThat(Sql.of("{} -{} {} {}", 0.9, -3, 1e-8, 2.0)).hasToString("0.9e0 -(-3) 1e-8 2e0");
  }

  @Test
  void indentsCodeAndNeverText() {
    Sql inner = Sql.of("SELECT {}\nFROM t", "two\nlines");
    assertThat(Sql.of("(\n  {}\n)", inner)).hasToString("(\n  SELECT 'two\nlines'\n  FROM t\n)");
  }

  @Test
  void readsNamesAsSqlWritesThem() {
    Name name = Name.parse("crm.\"Big.\"\"Ones\"\"\"");
    assertThat(name.parts()).isEqualTo(List.of("crm", "Big.\"Ones\""));
    assertThat(Name.parse(name.toString())).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.", ".a", "a..b", "\"open", "\"a\"b"})
  void refusesWhatIsNoName(String text) {
    assertThatThrownBy(() -> Name.parse(text)).hasMessageContaining("is not a name");
  }
}
