package sqlgrad.engine.spark;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** Spark's rows and errors, as sqlgrad's. */
final class Results {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private Results() {}

  static Iterator<Row> rows(StructType schema, Iterator<org.apache.spark.sql.Row> rows) {
    List<String> columns = List.of(schema.fieldNames());
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
        .map(row -> new Row(columns, values(row.toSeq())))
        .iterator();
  }

  private static List<@Nullable Object> values(Seq<?> given) {
    List<@Nullable Object> values = new ArrayList<>();
    CollectionConverters.asJava(given).forEach(value -> values.add(value(value)));
    return values;
  }

  private static @Nullable Object value(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return value;
    } else if (value instanceof Seq<?> elements) {
      return values(elements);
    } else if (value instanceof Instant moment) {
      return TIME.format(moment.atOffset(ZoneOffset.UTC)) + "+00";
    } else if (value instanceof LocalDateTime moment) {
      return TIME.format(moment);
    } else if (value instanceof org.apache.spark.sql.Row struct) {
      return struct.json();
    }
    return value instanceof byte[] bytes
        ? "\\x" + HexFormat.of().formatHex(bytes)
        : value.toString();
  }

  /** The innermost of Spark's own messages, without its code, its state and its plan. */
  static String explain(Throwable error) {
    Throwable telling = error;
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof SparkThrowable known
          && "USER_RAISED_EXCEPTION".equals(known.getCondition())) {
        return requireNonNull(known.getMessageParameters().get("errorMessage"));
      }
      telling = cause.getMessage() == null ? telling : cause;
    }
    return SqlgradException.oneLine(
        String.valueOf(telling.getMessage())
            .strip()
            .replaceFirst("^\\[[A-Z_.\\d]+] ", "")
            .split(" ?SQLSTATE| Verify the spelling|\n\n|\n\tat ", 2)[0]);
  }
}
