package sqlgrad.load;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;
import java.util.stream.Stream;

/** A server's words in each setting of {@code lc_messages}, as regular expressions. */
enum LogLanguage {
  ENGLISH("LOG", "STATEMENT", "duration", "statement", "execute"),
  CHINESE("日志", "语句", "执行时间", "语句", "执行(?!时间|FETCH)"),
  FRENCH("LOG", "INSTRUCTION", "durée", "instruction", "exécute"),
  GERMAN("LOG", "ANWEISUNG", "Dauer", "Anweisung", "Ausführen(?! Fetch)"),
  ITALIAN("LOG", "ISTRUZIONE", "durata", "istruzione", "esecuzione di"),
  JAPANESE("LOG", "文", "期間", "文", "実行"),
  KOREAN("로그", "명령 구문", "[실수]행시간", "명령 구문", "쿼리실행"),
  RUSSIAN("СООБЩЕНИЕ", "ОПЕРАТОР", "продолжительность", "оператор", "выполнение"),
  SPANISH("LOG", "SENTENCIA", "duración", "sentencia", "ejecutar"),
  SWEDISH("LOGG", "SATS", "varaktighet", "sats", "kör(?! hämtning)"),
  UKRAINIAN("ЗАПИСУВАННЯ", "ІНСТРУКЦІЯ", "тривалість", "оператор", "виконувати");

  /** The labels of a message, and of the statement that an error came from. */
  final String log;

  final String failed;

  /** The words with which messages begin. */
  final String duration;

  final String statement;
  final String execute;

  LogLanguage(String log, String failed, String duration, String statement, String execute) {
    this.log = log;
    this.failed = failed;
    this.duration = duration;
    this.statement = statement;
    this.execute = execute;
  }

  /** A word in any of the languages. */
  static String any(Function<LogLanguage, String> word) {
    return Stream.of(values()).map(word).distinct().collect(joining("|", "(?:", ")"));
  }
}
