package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import sqlgrad.model.option.Tokenizer;

/** The tokens of SQL text on every engine. In the tables, a middle dot separates tokens. */
interface TokenizerContract extends Fixture {
  String CUTS =
      """
        SELECT COUNT(*) FROM T            ⇒ select·count·(·*·)·from·t
        a<>b>=c<=d!=e::f||g->>h           ⇒ a·<>·b·>=·c·<=·d·!=·e·::·f·||·g·->>·h
        a//b**c<->d~~e                    ⇒ a·//·b·**·c·<->·d·~~·e
        a\tb -- it's gone↵c /* x↵y */ d   ⇒ a·b·c·d
        a /* 1 /* 2 */ 3 */ b /* open     ⇒ a·b
        'O''Brien' '--' N'é' ''           ⇒ 'o''brien'·'--'·n'é'·''
        $$it's$$ $a$ $$ $b$ $a$ x$y       ⇒ $$it's$$·$a$ $$ $b$ $a$·x$y
        "A ""b"" c".[Post Link].`x y`     ⇒ "a ""b"" c"·.·[post link]·.·`x y`
        a[1] ARRAY['x',2] [User's Name]   ⇒ a·[·1·]·array·[·'x'·,·2·]·[user's name]
        ÉCOLE Straße 名前\u00a0😀          ⇒ École·straße·名前·😀
        1.5e-3 .5 0xFF t1.c2 #tmp @@rows  ⇒ 1.5e-3·.5·0xff·t1·.·c2·#tmp·@@rows
        a = 'open                         ⇒ a·=·'open
        'C:\\' , 'D:\\'                   ⇒ 'c:\\'·,·'d:\\'
        """;

  String FOLDS =
      """
        a = 'Bob' AND b > -1.5 LIMIT 3          ⇒ a·=·<str>·and·b·>·-·<num>·limit·<num>
        $1 ? :name @p %s %(x)s a::int           ⇒ <param>·<param>·<param>·<param>·<param>·<param>·a·::·int
        $$pw$$ $Tag$pw$Tag$ E'a\\'pw' ‘pw’      ⇒ <str>·<str>·<str>·<str>
        a = 'O\\'Brien' AND b = 'pw'            ⇒ a·=·<str>·and·b·=·<str>
        a IN (1) OR b NOT IN ('x', -2, NULL, ?) ⇒ a·in·(·<list>·)·or·b·not·in·(·<list>·)
        (a, b) IN ((1, 'x'), (2, 'y'))          ⇒ (·a·,·b·)·in·(·<list>·)
        a IN (SELECT "b" FROM t) , min(1)       ⇒ a·in·(·select·"b"·from·t·)·,·min·(·<num>·)
        "A b" = "Bob" OR "c" LIKE "%x"          ⇒ "a b"·=·<str>·or·"c"·like·<str>
        a = "t"."c" AND b IN ("Al", "B c")      ⇒ a·=·"t"·.·"c"·and·b·in·(·<list>·)
        a BETWEEN "x" AND "y" AND "z"           ⇒ a·between·<str>·and·<str>·and·"z"
        t ("a") VALUES (f(), "Al"), ("B") "c"   ⇒ t·(·"a"·)·values·(·f·(·)·,·<str>·)·,·(·<str>·)·"c"
        IDENTIFIED BY "pw"                      ⇒ identified·by·<str>
        a # don't↵b = 'pw'                      ⇒ a·b·=·<str>
        a = 'x\\' pw \\' y' q'[it's pw]'        ⇒ a·=·<str>·<str>
        a IN ("pw", f(b), "t"."c", "pw"         ⇒ a·in·(·<str>·,·f·(·b·)·,·"t"·.·"c"·,·<str>
        PASSWORD "pw" IDENTIFIED BY pw          ⇒ password·<str>·identified·by·<str>
        IDENTIFIED WITH x BY "pw" a = ("pw")    ⇒ identified·with·x·by·<str>·a·=·(·<str>·)
        a "open 'pw'                            ⇒ a·<str>
        a $x$ open pw                           ⇒ a·<str>
        """;

  @Test
  default void cutsText() {
    verify(true, CUTS);
  }

  @Test
  default void foldsLiterals() {
    verify(false, FOLDS);
  }

  @Test
  @Tag(LANGUAGE)
  default void everyCharacterComesBackAsItself() {
    String text = "\"\\u0041\\\\~<&>\t\u0001\r\n é😀\\\n ";
    Model model = languageModel("m", text).tokenizer(Tokenizer.CHAR).steps(0).run();
    List<String> characters = text.codePoints().mapToObj(Character::toString).toList();
    assertThat(model.labels().subList(3, model.labels().size()))
        .containsExactlyElementsOf(characters.stream().distinct().sorted().toList());
    assertThat(
            model.score(text).where("known", true).first(characters.size()).stream()
                .map(row -> row.text("token")))
        .containsExactlyElementsOf(characters);
    assertThat(model.generate(text, new Sampling(0, 1, 0, 1, 1)).only().text("generated"))
        .isEqualTo(text);
  }

  @Test
  @Tag(LANGUAGE)
  default void detokenisesAsPeopleWrite() {
    for (String text :
        List.of(
            "select t.a, count(*) from t where b in (1, 2) and c = 'text' and d > -1 group by t.a;",
            "insert into t (a, b) values ($1, a[1] - 1)",
            "select x::date, sum(y) over (partition by z) from (select * from t) as u")) {
      assertThat(
              column(
                  "SELECT nn_detokenize(" + (hasArrays() ? "" : "NULL, ") + "nn_tokens({}, 'sql'))",
                  text))
          .containsExactly(text);
    }
  }

  @Test
  @Tag(LANGUAGE)
  default void aModelKeepsLiteralsOnlyWhenAsked() {
    languageModel("folded", "a = 'pw'").steps(0).run();
    languageModel("kept", "a = 'pw'").keepLiterals(true).steps(0).run();
    assertThat(column("SELECT model FROM nn_vocab WHERE token LIKE '%pw%'"))
        .containsExactly("kept");
    assertThat(column("SELECT concat(pos, token) FROM nn_tokenize('folded', 'B = 2') ORDER BY pos"))
        .containsExactly("1b", "2=", "3<num>");
    assertThat(column("SELECT token FROM nn_tokenize('kept', NULL)")).isEmpty();
  }

  private void verify(boolean keepLiterals, String table) {
    SoftAssertions.assertSoftly(
        softly ->
            table
                .lines()
                .map(line -> line.replace('↵', '\n').split(" *⇒ ", 2))
                .forEach(
                    pair ->
                        softly
                            .assertThat(
                                String.join(
                                    "·",
                                    query(
                                            "SELECT nn_tokens({}, {}) AS tokens",
                                            pair[0],
                                            keepLiterals ? "sql_literals" : "sql")
                                        .get(0)
                                        .texts("tokens")))
                            .isEqualTo(pair[1])));
  }
}
