package sqlgrad.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ScriptTest {
  /** What a client would send, then what ends it, and what the client keeps to itself. */
  private record Dialect(List<String> statements, List<String> ends, List<String> between) {}

  private static final List<Dialect> DIALECTS =
      List.of(
          new Dialect(
              List.of(
                  "SELECT ';', \"a;b\", E'\\';', 'c\\', $x$ ; $$ $x$ /* ; /* ; */ ; */ FROM t",
                  "-- it's; why\nSELECT a$b$, (1",
                  "BEGIN",
                  "SELECT 'a\n\\.\n\\g'",
                  "CREATE OR REPLACE FUNCTION f(begin int) RETURNS int BEGIN ATOMIC SELECT 1; SELECT CASE WHEN true THEN 1 END; END",
                  "CREATE FUNCTION f() RETURNS int RETURN CASE WHEN true THEN 1 END",
                  "CREATE RULE r AS ON INSERT TO t DO (DELETE FROM a; DELETE FROM b)",
                  "CREATE TRIGGER r AFTER INSERT ON t BEGIN DELETE FROM a; END",
                  "COPY t FROM 'stdin'"),
              List.of(";", ";;\n", " \\g\n", "\n\\gset it's\n", " \\; "),
              List.of(
                  "",
                  "\\set a 'b;\n",
                  "\\! echo it's\n",
                  "\\x \\\\ ",
                  "\\copy t from stdin\n1\tit's;\n\\.\n")),
          new Dialect(
              List.of(
                  "SELECT [it's; a] FROM #t",
                  "SELECT 'a\nGO\nb'",
                  "BEGIN TRAN",
                  "IF 1 = 1 BEGIN SELECT 1; SELECT 2; END",
                  "BEGIN TRY SELECT 1; END TRY BEGIN CATCH THROW; END CATCH",
                  "CREATE OR ALTER PROCEDURE p AS SET NOCOUNT ON; SELECT 1"),
              List.of("\nGO\n", ";\n go 2 -- twice\n"),
              List.of("", ":setvar a \"it's\"\n")),
          new Dialect(
              List.of(
                  "# it's; why\nSELECT `a;'b` FROM t",
                  "/*!50003 CREATE*/ /*!50003 TRIGGER t; */",
                  "SELECT 'it\\'s; a', \"b\\\";c\" # it's\nFROM t"),
              List.of(";", "\\G\n"),
              List.of("")));

  @Property(tries = 1_000, seed = "1")
  void givesBackTheStatementsOfAScript(@ForAll long seed) {
    var random = new Random(seed);
    Dialect dialect = any(DIALECTS, random);
    List<String> statements = new ArrayList<>();
    var script = new StringBuilder();
    for (int k = random.nextInt(5); k >= 0; k--) {
      statements.add(any(dialect.statements, random));
      script
          .append(any(dialect.between, random))
          .append(statements.get(statements.size() - 1))
          .append(any(dialect.ends, random));
    }
    String saved = script.toString().replace("\n", random.nextBoolean() ? "\n" : "\r\n");
    assertThat(Script.split(saved)).as(saved).isEqualTo(statements);
  }

  @Property(tries = 2_000, seed = "1")
  void anyTextIsSplitIntoPartsOfItself(@ForAll long seed) {
    var random = new Random(seed);
    List<String> pieces =
        List.of(
            "'",
            "\"",
            "$",
            "$$",
            ";",
            "/*",
            "*/",
            "--",
            "\n",
            "(",
            ")",
            "e",
            "1",
            "# ",
            "[",
            "`",
            " begin ",
            " end ",
            "create rule ");
    var text = new StringBuilder();
    for (int k = random.nextInt(20); k > 0; k--) {
      text.append(any(pieces, random));
    }
    assertThat(Script.split(text.toString())).allMatch(part -> text.indexOf(part) >= 0);
    String secret = "'" + text.toString().replace("'", "''") + "'";
    assertThat(Redaction.of("a = " + secret + " or b")).isEqualTo("a =  '' or b");
  }

  @Example
  void dataAndDelimitersAreNoStatements() {
    assertThat(
            Script.split(
                "COPY t (a) FROM stdin; -- rows\nit's;\n\\N\n\\.\nSELECT a # b;\nSELECT 2"))
        .containsExactly("COPY t (a) FROM stdin", "SELECT a # b", "SELECT 2");
    assertThat(
            Script.split(
                "DELIMITER $$\nCREATE PROCEDURE p() BEGIN IF a THEN b; END IF; END$$\nDELIMITER ;\nCALL p();"))
        .containsExactly("CREATE PROCEDURE p() BEGIN IF a THEN b; END IF; END", "CALL p()");
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
