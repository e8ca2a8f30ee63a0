package sqlgrad.load;

/**
 * Takes the literals and comments out of a logged statement. The tokeniser has to guess a text's
 * dialect, but this one is PostgreSQL's, so nothing that the server ran can pass for a comment or a
 * string.
 */
final class Redaction {
  private Redaction() {}

  static String of(String statement) {
    return of(statement, new Lexer(statement, false));
  }

  private static String of(String statement, Lexer lexer) {
    var kept = new StringBuilder();
    for (int start = 0; start < statement.length(); start = lexer.end()) {
      char last = kept.isEmpty() ? ' ' : kept.charAt(kept.length() - 1);
      kept.append(
          switch (lexer.read(start)) {
            // With a space after it, the operator # would begin a comment.
            case SPACE -> last == ' ' || last == '#' ? "" : " ";
            case STRING -> last == '#' ? "'' " : " '' ";
            case NUMBER -> "1";
            case QUOTED_NAME -> statement.substring(start, lexer.end()) + " ";
            case WORD, OTHER -> statement.substring(start, lexer.end());
          });
    }
    return lexer.needsEscapes() ? of(statement, new Lexer(statement, true)) : kept.toString();
  }
}
