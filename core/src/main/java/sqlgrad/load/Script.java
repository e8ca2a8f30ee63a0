package sqlgrad.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script into statements, as psql, sqlcmd or mysql would read it. */
final class Script {
  private static final String LINE = "(?im)";
  private static final Pattern GO = Pattern.compile(LINE + "GO(?:[ \\t]+\\d+)?[ \\t]*(?:--.*)?$");
  private static final Pattern BATCHES = Pattern.compile(LINE + "^[ \\t]*" + GO);
  private static final Pattern SQLCMD =
      Pattern.compile(LINE + ":(?:setvar|r|connect|on error|out|error)\\b.*");
  private static final Pattern DELIMITER = Pattern.compile(LINE + "DELIMITER[ \\t]+(\\S+)[ \\t]*$");
  private static final Pattern SENDS =
      Pattern.compile("\\\\(?:gx?|gset|gexec|gdesc|watch|crosstabview|G)\\b");
  private static final Pattern BACKSLASHED = Pattern.compile(".*?(?:\\s\\\\\\\\(?=\\s)|(?m:$))");
  private static final Pattern COPIES_IN =
      Pattern.compile(LINE + "\\\\copy\\b.*\\bfrom\\s+stdin\\b");
  private static final Pattern DATA_END = Pattern.compile("[\\r\\n]\\\\\\.(?=[\\r\\n]|\\z)|\\z");

  /** Names and strings of other dialects, and a comment, unless # is an operator before a ";". */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "`[^`]*+`|\\[[\\w ]*\\w\\w'[\\w ]*]|[qQ]'\\[(?s:.*?)(?:]'|\\z)|#(?=[ \\t]).*+(?<!;)");

  private static final Pattern BRACKETED = Pattern.compile("\\[[^]\\r\\n]{0,128}+]");
  private static final Pattern ROUTINE =
      Pattern.compile(
          "(?:create|alter) (?:or \\w+ )?(?:temp\\w* )?(?:function|proc|procedure|trigger|rule) .*");
  private static final Pattern TRANSACTION =
      Pattern.compile("(?i)\\s*+(?:;|(?:tran|transaction|distributed|dialog|conversation)\\b)");

  /** How many words tell what a statement is. */
  private static final int HEAD = 5;

  private final String text;
  private final Lexer lexer;
  private final boolean hasBatches;
  private final List<String> statements = new ArrayList<>();
  private final StringBuilder statement = new StringBuilder();
  private final List<String> head = new ArrayList<>();
  private String delimiter = ";";
  private String lastWord = "";
  private boolean beginsLine = true;
  private boolean escapesQuotes;
  private boolean hasCode;
  private boolean dataFollows;
  private int brackets;
  private int blocks;

  private Script(String text, boolean escapes) {
    this.text = text;
    this.lexer = new Lexer(text, escapes);
    this.hasBatches = BATCHES.matcher(text).find();
  }

  static List<String> split(String text) {
    var script = new Script(text.replace("\r\n", "\n"), false);
    List<String> statements = script.statements();
    return script.escapesQuotes || script.lexer.needsEscapes()
        ? new Script(script.text, true).statements()
        : statements;
  }

  private List<String> statements() {
    int place = 0;
    while (place < text.length()) {
      char first = text.charAt(place);
      int next = command(place);
      place = next > place ? next : lexeme(place);
      beginsLine = first == '\n' || first == '\r' || (beginsLine && first <= ' ');
    }
    finish();
    return statements;
  }

  /** Obeys what is meant for the client at this place, if anything, and returns its end. */
  private int command(int place) {
    if (text.startsWith(delimiter, place) && !(delimiter.equals(";") && isInside())) {
      boolean data = dataFollows;
      finish();
      return data ? afterData(place) : place + delimiter.length();
    } else if (text.startsWith("\\;", place)) {
      return place + 1;
    } else if (text.charAt(place) == '\\' && isLetterOrBang(place + 1)) {
      if (endOf(SENDS, place) > place) {
        finish();
      }
      return endOf(COPIES_IN, place) > place ? afterData(place) : endOf(BACKSLASHED, place);
    } else if (!beginsLine) {
      return place;
    }
    Matcher declared = at(DELIMITER, place);
    if (!hasCode && declared.lookingAt()) {
      delimiter = declared.group(1);
      return declared.end();
    } else if (endOf(GO, place) > place) {
      finish();
      return lexer.lineEnd(place);
    }
    return hasBatches ? endOf(SQLCMD, place) : place;
  }

  /** Adds the lexeme at this place to the statement, and returns its end. */
  private int lexeme(int place) {
    char first = text.charAt(place);
    int end = "`[qQ#".indexOf(first) < 0 ? place : foreignEnd(place);
    if (end > place) {
      hasCode |= first != '#';
    } else {
      Lexer.Kind kind = lexer.read(place);
      end = lexer.end();
      hasCode |= kind != Lexer.Kind.SPACE || text.startsWith("/*!", place); // MySQL runs these.
      brackets += first == '(' ? 1 : first == ')' ? -1 : 0;
      // As in 'it\'s'.
      escapesQuotes |=
          kind == Lexer.Kind.STRING && text.startsWith("\\'", end - 2) && isLetterOrBang(end);
      if (kind == Lexer.Kind.WORD) {
        // In END$$, the delimiter is no part of the word.
        int cut = text.substring(place, end).indexOf(delimiter);
        end = cut > 0 ? place + cut : end;
        word(text.substring(place, end).toLowerCase(Locale.ROOT), end);
      }
    }
    statement.append(text, place, end);
    return end;
  }

  private int foreignEnd(int place) {
    if (text.startsWith("# ", place) && !hasCode) {
      return lexer.lineEnd(place);
    }
    return endOf(hasBatches && text.charAt(place) == '[' ? BRACKETED : FOREIGN, place);
  }

  private void word(String word, int end) {
    if (head.size() < HEAD) {
      head.add(word);
    }
    if (brackets == 0) {
      if (word.equals("begin") && (hasBatches ? endOf(TRANSACTION, end) == end : isRoutine())) {
        blocks++;
      } else if (blocks > 0) {
        blocks += word.equals("case") ? 1 : word.equals("end") ? -1 : 0;
      }
      dataFollows |= head.get(0).equals("copy") && lastWord.equals("from") && word.equals("stdin");
    }
    lastWord = word;
  }

  /** Whether a semicolon here is part of the statement. A T-SQL routine lasts until GO. */
  private boolean isInside() {
    return blocks > 0 || ((hasBatches || brackets > 0) && isRoutine());
  }

  private boolean isRoutine() {
    return ROUTINE.matcher(String.join(" ", head) + " ").matches();
  }

  private void finish() {
    if (hasCode) {
      String whole = statement.toString().strip();
      statements.add(whole.endsWith(";") ? whole.substring(0, whole.length() - 1).strip() : whole);
    }
    statement.setLength(0);
    head.clear();
    hasCode = false;
    dataFollows = false;
    brackets = 0;
    blocks = 0;
  }

  private int afterData(int place) {
    Matcher end = at(DATA_END, place);
    return end.find() ? end.end() : text.length();
  }

  private boolean isLetterOrBang(int place) {
    return place < text.length()
        && (Character.isLetter(text.charAt(place)) || text.charAt(place) == '!');
  }

  /** The end of a pattern that begins at a place, or else that place. */
  private int endOf(Pattern pattern, int place) {
    Matcher found = at(pattern, place);
    return found.lookingAt() ? found.end() : place;
  }

  private Matcher at(Pattern pattern, int place) {
    return pattern.matcher(text).region(place, text.length());
  }
}
