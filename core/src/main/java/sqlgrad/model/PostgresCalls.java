package sqlgrad.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Sql;

/** Statements that do on PostgreSQL what the API does, for people to read and to copy. */
public final class PostgresCalls {
  private PostgresCalls() {}

  /** A call of one of sqlgrad's functions, whose arguments are strings and booleans. */
  public static String select(String function, Object... arguments) {
    return Sql.of(
            "SELECT * FROM {}({});", Sql.identifier(function), Sql.join(", ", List.of(arguments)))
        .toString();
  }

  static String fit(String model, Map<Option, List<String>> options) {
    List<Sql> arguments = new ArrayList<>(List.of(Sql.of("{}", model)));
    options.forEach(
        (option, values) ->
            arguments.add(
                Sql.of(
                    "{} => {}", Sql.identifier(option.sqlName()), value(option.domain(), values))));
    return Sql.of("CALL nn_fit({});", Sql.join(", ", arguments)).toString();
  }

  private static Object value(Domain domain, List<String> values) {
    return switch (domain.kind()) {
      case FLAG -> Boolean.valueOf(values.get(0));
      case WHOLE -> Long.valueOf(values.get(0));
      case NUMBER -> Double.valueOf(values.get(0));
      case SIZES -> "{" + String.join(",", values) + "}";
      case COLUMNS, KINDS -> Sql.array(values);
      default -> values.get(0);
    };
  }
}
