package sqlgrad.load;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Text files as documents: rows of {@code source, text}. */
public final class TextUpload implements Upload {
  private final Consumer<TextRows> writer;

  private TextUpload(Consumer<TextRows> writer) {
    this.writer = writer;
  }

  /** The queries over a small shop that come with sqlgrad. */
  public static Upload corpus() {
    String script = Template.of(TextUpload.class, "shop.sql").sql().toString();
    return new TextUpload(rows -> Script.split(script).forEach(text -> rows.add("shop", text)));
  }

  static Upload statements(List<Path> files, Charset encoding) {
    return of(files, encoding, Script::split);
  }

  static Upload lines(List<Path> files, Charset encoding) {
    return of(files, encoding, text -> text.lines().filter(line -> !line.isBlank()).toList());
  }

  private static Upload of(
      List<Path> files, Charset encoding, Function<String, List<String>> splitter) {
    return new TextUpload(
        rows -> {
          for (Path file : files) {
            String source = String.valueOf(file.getFileName());
            splitter.apply(contentOf(file, encoding)).forEach(text -> rows.add(source, text));
          }
        });
  }

  private static String contentOf(Path file, Charset encoding) {
    try (BufferedReader text = TextFile.open(file, encoding.newDecoder())) {
      var content = new StringWriter();
      text.transferTo(content);
      return content.toString();
    } catch (CharacterCodingException e) {
      throw new SqlgradException(TextFile.misencoded(file, encoding), e);
    } catch (IOException e) {
      throw new SqlgradException(file + " cannot be read: " + e.getMessage(), e);
    }
  }

  @Override
  public Name read(JdbcEngine duckdb) {
    return duckdb.scratch(
        Sql.of(
            "SELECT id AS {}, cells[1] AS source, cells[2] AS text FROM {} ORDER BY id",
            Name.of(ROW),
            TextRows.write(duckdb, writer)));
  }
}
