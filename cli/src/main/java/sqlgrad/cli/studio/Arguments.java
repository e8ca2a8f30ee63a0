package sqlgrad.cli.studio;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.UsageException;

/** The JSON object that a request carries, within the studio's limits. */
record Arguments(JsonNode json, Set<String> read) {
  private static final int MOST_BYTES = 256 * 1024;
  private static final int LONGEST_TEXT = 2_000;

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  static Arguments of(Context request) throws IOException {
    byte[] body = request.bodyInputStream().readNBytes(MOST_BYTES + 1);
    if (body.length > MOST_BYTES) {
      throw new ContentTooLargeResponse("a request holds at most %,d bytes.".formatted(MOST_BYTES));
    }
    try {
      JsonNode json = body.length == 0 ? JSON.createObjectNode() : JSON.readTree(body);
      UsageException.unless(json.isObject(), "the request must be a JSON object.");
      return new Arguments(json, new HashSet<>());
    } catch (JsonProcessingException e) {
      throw new UsageException("the request is not JSON.");
    }
  }

  /** Call it once all are read. A misspelt name would otherwise get its default in silence. */
  void refuseOthers() {
    json.fieldNames()
        .forEachRemaining(
            name ->
                UsageException.unless(
                    read.contains(name), "\"" + name + "\" is not an argument of this request."));
  }

  private JsonNode get(String name) {
    read.add(name);
    return json.path(name);
  }

  boolean has(String name) {
    return json.has(name);
  }

  boolean flag(String name) {
    JsonNode given = get(name);
    UsageException.unless(
        given.isMissingNode() || given.isBoolean(), "\"" + name + "\" must be true or false.");
    return given.asBoolean();
  }

  @Nullable String optional(String name) {
    return has(name) ? text(name) : null;
  }

  List<String> texts(String name) {
    JsonNode texts = get(name);
    UsageException.unless(
        texts.isArray() && texts.valueStream().allMatch(JsonNode::isTextual),
        "\"" + name + "\" must be an array of texts.");
    return texts.valueStream().map(JsonNode::asText).toList();
  }

  JsonNode object(String name) {
    UsageException.unless(get(name).isObject(), "\"" + name + "\" must be an object of columns.");
    return get(name);
  }

  String text(String name) {
    JsonNode text = get(name);
    UsageException.unless(
        text.isTextual() && text.asText().length() <= LONGEST_TEXT,
        "\"%s\" must be text of at most %,d characters.".formatted(name, LONGEST_TEXT));
    return text.asText();
  }

  double number(String name, double usual, int least, int most) {
    JsonNode given = get(name);
    UsageException.unless(
        given.isMissingNode()
            || (given.isNumber() && given.asDouble() >= least && given.asDouble() <= most),
        "\"%s\" must be a number from %d to %d.".formatted(name, least, most));
    return given.asDouble(usual);
  }

  int count(String name, int usual, int least, int most) {
    double number = number(name, usual, least, most);
    UsageException.unless(number == Math.rint(number), "\"" + name + "\" must be a whole number.");
    return (int) number;
  }

  double[] vector(String name) {
    JsonNode vector = get(name);
    UsageException.unless(
        vector.isArray()
            && !vector.isEmpty()
            && vector.valueStream().allMatch(x -> x.isNumber() && Math.abs(x.asDouble()) <= 1e12),
        "\"" + name + "\" must be an array of numbers, none above 1e12 in size.");
    return vector.valueStream().mapToDouble(JsonNode::asDouble).toArray();
  }

  Map<String, @Nullable String> row(String name) {
    Map<String, @Nullable String> row = new HashMap<>();
    object(name)
        .forEachEntry(
            (column, value) ->
                row.put(
                    column,
                    value.isNull() ? null : value.isTextual() ? value.asText() : value.toString()));
    return row;
  }
}
