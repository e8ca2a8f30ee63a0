package sqlgrad.load;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;
import java.util.stream.Stream;

/** A server's words in each setting of {@code lc_messages}, as regular expressions. */
enum LogLanguage {
  ENGLISH("LOG", "ERROR", "STATEMENT", "duration", "statement", "execute"),
  CHINESE("日志", "错误", "语句", "执行时间", "语句", "执行(?!时间|FETCH)"),
  FRENCH("LOG", "ERREUR", "INSTRUCTION", "durée", "instruction", "exécute"),
  GERMAN("LOG", "FEHLER", "ANWEISUNG", "Dauer", "Anweisung", "Ausführen(?! Fetch)"),
  ITALIAN("LOG", "ERRORE", "ISTRUZIONE", "durata", "istruzione", "esecuzione di"),
  JAPANESE("LOG", "ERROR", "文", "期間", "文", "実行"),
  KOREAN("로그", "오류", "명령 구문", "[실수]행시간", "명령 구문", "쿼리실행"),
  RUSSIAN("СООБЩЕНИЕ", "ОШИБКА", "ОПЕРАТОР", "продолжительность", "оператор", "выполнение"),
  SPANISH("LOG", "ERROR", "SENTENCIA", "duración", "sentencia", "ejecutar"),
  SWEDISH("LOGG", "FEL", "SATS", "varaktighet", "sats", "kör(?! hämtning)"),
  UKRAINIAN("ЗАПИСУВАННЯ", "ПОМИЛКА", "ІНСТРУКЦІЯ", "тривалість", "оператор", "виконувати");

  /** The labels of a message, of an error, and of the statement that an error came from. */
  final String log;

  final String error;
  final String failed;

  /** The words with which messages begin. */
  final String duration;

  final String statement;
  final String execute;

  LogLanguage(
      String log, String error, String failed, String duration, String statement, String execute) {
    this.log = log;
    this.error = error;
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
