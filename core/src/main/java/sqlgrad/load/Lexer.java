package sqlgrad.load;

/**
 * Finds where the strings, quoted names and comments of SQL text begin and end, as PostgreSQL does.
 * Whatever is opened and never closed runs to the end.
 */
final class Lexer {
  enum Kind {
    /** Also a comment. */
    SPACE,
    STRING,
    NUMBER,
    WORD,
    QUOTED_NAME,
    OTHER
  }

  private final String text;
  private final boolean escapes;
  private int end;
  private boolean misread;

  /** With {@code escapes}, a backslash escapes a quote in any string, as in MySQL. */
  Lexer(String text, boolean escapes) {
    this.text = text;
    this.escapes = escapes;
  }

  /** Where the last lexeme ended. */
  int end() {
    return end;
  }

  /** Whether the quotes so far would make sense only if backslashes escaped them. */
  boolean needsEscapes() {
    return misread && !escapes && (text.contains("\\'") || text.contains("\\\""));
  }

  /** Reads the lexeme that begins at a place. */
  Kind read(int start) {
    char first = text.charAt(start);
    char second = at(start + 1);
    end = start + 1;
    if (first <= ' ') {
      return Kind.SPACE;
    } else if (first == '-' && second == '-') {
      end = lineEnd(start);
      return Kind.SPACE;
    } else if (first == '/' && second == '*') {
      end = commentEnd(start);
      return Kind.SPACE;
    } else if (first == '\'' || first == '"') {
      end = quoteEnd(start, escapes);
      return first == '"' ? Kind.QUOTED_NAME : Kind.STRING;
    } else if (second == '\'' && "eEnNxXbB".indexOf(first) >= 0) {
      end = quoteEnd(start + 1, escapes || first == 'e' || first == 'E');
      return Kind.STRING;
    } else if (text.regionMatches(true, start, "u&'", 0, 3)) {
      end = quoteEnd(start + 2, false);
      return Kind.STRING;
    } else if (isDigit(first)) {
      end = numberEnd(start);
      return Kind.NUMBER;
    } else if (isLetter(first)) {
      while (isLetter(at(end)) || isDigit(at(end)) || at(end) == '$') {
        end++;
      }
      return Kind.WORD;
    } else if (first == '$') {
      return dollar(start);
    }
    misread |= first == '\\' && (second == '\'' || second == '"');
    return Kind.OTHER;
  }

  /** The place of the next line feed or carriage return, or else the end. */
  int lineEnd(int from) {
    int place = from;
    while (place < text.length() && at(place) != '\n' && at(place) != '\r') {
      place++;
    }
    return place;
  }

  private int commentEnd(int start) {
    int place = start + 2;
    for (int depth = 1; depth > 0 && place < text.length(); ) {
      int step = text.startsWith("/*", place) ? 1 : text.startsWith("*/", place) ? -1 : 0;
      depth += step;
      place += step == 0 ? 1 : 2;
    }
    return place;
  }

  private int quoteEnd(int start, boolean backslashes) {
    char quote = at(start);
    int place = start + 1;
    while (place < text.length()) {
      if (at(place) == quote && at(place + 1) != quote) {
        int resumed = quote == '"' ? place : continuation(place);
        if (resumed == place) {
          return place + 1;
        }
        place = resumed + 1;
        continue;
      }
      place += at(place) == quote || (backslashes && at(place) == '\\') ? 2 : 1;
    }
    misread = true;
    return text.length();
  }

  /** The quote on a later line with which a string goes on, or else the one that closed it. */
  private int continuation(int closing) {
    boolean broken = false;
    int place = closing + 1;
    while (place < text.length() && (at(place) <= ' ' || text.startsWith("--", place))) {
      broken |= at(place) == '\n' || at(place) == '\r';
      place = at(place) == '-' ? lineEnd(place) : place + 1;
    }
    return broken && at(place) == '\'' ? place : closing;
  }

  /** Letters that follow belong to it: they may be the rest of an unquoted secret. */
  private int numberEnd(int start) {
    int place = start;
    while (isDigit(at(place))
        || (at(place) < 0x80 && isLetter(at(place)))
        || at(place) == '.'
        || ("+-".indexOf(at(place)) >= 0
            && "eE".indexOf(at(place - 1)) >= 0
            && isDigit(at(place + 1)))) {
      place++;
    }
    return place;
  }

  /** A string between two like tags, such as {@code $body$}; or else a parameter. */
  private Kind dollar(int start) {
    int place = start + 1;
    boolean parameter = isDigit(at(place));
    while (isDigit(at(place)) || (!parameter && isLetter(at(place)))) {
      place++;
    }
    if (parameter || at(place) != '$') {
      end = place;
      return Kind.OTHER;
    }
    String tag = text.substring(start, place + 1);
    int closing = text.indexOf(tag, place + 1);
    end = closing < 0 ? text.length() : closing + tag.length();
    return Kind.STRING;
  }

  private char at(int place) {
    return place < text.length() ? text.charAt(place) : 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  }
}
