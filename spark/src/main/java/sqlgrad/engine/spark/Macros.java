package sqlgrad.engine.spark;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import sqlgrad.encode.CellRules;
import sqlgrad.encode.Encoder;
import sqlgrad.encode.TokenRules;
import sqlgrad.load.Spellings;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/**
 * Writes each call of one of sqlgrad's functions out in built-in ones. Spark's own SQL functions
 * cannot stand in a lambda, and would have to be installed in its catalog.
 */
final class Macros {
  /** A literal, a quoted name, a comment, a word, or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\b[rR]'[^']*+'|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:`[^`]*+`)++|--[^\\n]*+|/\\*.*?\\*/|\\w++|\\s++|.");

  private static final Pattern DEFINITION =
      Pattern.compile("(?sm)^MACRO (\\w+)\\((.*?)\\) AS\\s+(.*?);$");
  private static final Spellings SPELLINGS = new Spellings("\\x{%X}");
  private static final Map<String, Macro> ALL = read();

  /** A parameter named {@code rest} takes all the arguments that are left. */
  private record Macro(List<String> parameters, List<String> body) {}

  private Macros() {}

  static List<String> tokens(String statement) {
    return TOKEN.matcher(statement).results().map(MatchResult::group).toList();
  }

  /**
   * Also takes the schema from before the names of sqlgrad's relations, which are temporary views.
   */
  static List<String> expand(List<String> tokens, String schema) {
    List<String> written = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      String token = tokens.get(at);
      String next = at + 1 < tokens.size() ? tokens.get(at + 1) : "";
      if (token.equals(schema)
          && next.equals(".")
          && at + 2 < tokens.size()
          && tokens.get(at + 2).startsWith("nn_")) {
        at++;
      } else if (token.startsWith("nn_") && next.equals("(")) {
        List<List<String>> arguments = new ArrayList<>();
        at = readArguments(tokens, at + 2, arguments);
        written.addAll(expand(call(token, arguments), schema));
      } else {
        written.add(token);
      }
    }
    return written;
  }

  /** Returns the place of the closing bracket. */
  private static int readArguments(List<String> tokens, int from, List<List<String>> arguments) {
    int depth = 0;
    int start = from;
    for (int at = from; at < tokens.size(); at++) {
      String token = tokens.get(at);
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (depth < 0 || (depth == 0 && token.equals(","))) {
        arguments.add(tokens.subList(start, at));
        start = at + 1;
      }
      if (depth < 0) {
        return at;
      }
    }
    throw new SqlgradException("a bracket in the statement is never closed.");
  }

  private static List<String> call(String name, List<List<String>> arguments) {
    Macro macro = ALL.get(name);
    if (macro == null) {
      throw new SqlgradException(
          name
              + " is not a function on Spark. Use the command of that name, or export the model to another engine.");
    } else if (arguments.size() != macro.parameters.size()
        && !(macro.parameters.contains("rest") && arguments.size() > macro.parameters.size())) {
      throw new SqlgradException(name + " takes " + String.join(", ", macro.parameters) + ".");
    }
    List<String> written = new ArrayList<>();
    for (String token : macro.body) {
      int position = macro.parameters.indexOf(token);
      if (position < 0) {
        written.add(token);
      } else if (token.equals("rest")) {
        arguments
            .subList(position, arguments.size())
            .forEach(
                argument -> {
                  written.addAll(name.equals("nn_values") ? asStruct(argument) : argument);
                  written.add(",");
                });
        written.remove(written.size() - 1);
      } else {
        written.add("(");
        written.addAll(arguments.get(position));
        written.add(")");
      }
    }
    return written;
  }

  /**
   * A row of VALUES. Left to Spark, a field would be named after its column, and the rows would
   * differ in type.
   */
  private static List<String> asStruct(List<String> row) {
    List<List<String>> fields = new ArrayList<>();
    readArguments(row, row.indexOf("(") + 1, fields);
    List<String> written = new ArrayList<>(List.of("named_struct"));
    for (int k = 0; k < fields.size(); k++) {
      written.addAll(List.of(k == 0 ? "(" : ",", "'c" + k + "'", ","));
      written.addAll(fields.get(k));
    }
    written.add(")");
    return written;
  }

  private static Map<String, Macro> read() {
    Template primitives = Template.of(Macros.class, "primitives.sql").with("schema", Sql.EMPTY);
    Sql all =
        Sql.join(
            "\n",
            List.of(
                primitives.sql(),
                CellRules.fill(primitives.reading("engine/spark/cells.sql"), SPELLINGS),
                Encoder.fill(
                        primitives.reading("engine/spark/features.sql"),
                        "get(nn_cells.as_text, f.place - 1)",
                        "get(%s, %s - 1)")
                    .sql(),
                TokenRules.fill(primitives.reading("engine/spark/tokenizer.sql"), SPELLINGS)));
    return DEFINITION
        .matcher(all.spelt(SparkSpelling.INSTANCE))
        .results()
        .collect(
            toMap(
                found -> found.group(1),
                found ->
                    new Macro(List.of(found.group(2).split(", ", -1)), tokens(found.group(3)))));
  }
}
