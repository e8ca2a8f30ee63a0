CREATE OR REPLACE MACRO ${schema}.nn_fail(message) AS error(message);

-- Uniform in (0, 1), from 52 bits of SHA-256: the same number on every engine.
CREATE OR REPLACE MACRO ${schema}.nn_random(seed, key) AS
  (('0x' || left(sha256(seed::BIGINT || ':' || key), 13))::BIGINT + 0.5e0) / 4503599627370496e0;

CREATE OR REPLACE MACRO ${schema}.nn_sha256(text) AS sha256(text);

-- Stands in for the key of a row that has none. Integers, so that every engine agrees.
CREATE OR REPLACE MACRO ${schema}.nn_digest(content) AS
  list_sum(list_transform(content::DOUBLE[], lambda nn_x, nn_j:
    CASE WHEN abs(nn_x) < 1e9 THEN floor(nn_x * 1024e0)::BIGINT * nn_j ELSE 0 END))::VARCHAR;

-- Tells arrays apart. Other engines have other values.
CREATE OR REPLACE MACRO ${schema}.nn_fingerprint(content) AS hash(content);

CREATE OR REPLACE MACRO ${schema}.nn_width(vector) AS len(vector);

-- The largest absolute value, but at least `bound`; not finite unless every element is a finite number.
CREATE OR REPLACE MACRO ${schema}.nn_magnitude(vector, bound) AS
  CASE WHEN list_count(vector) = len(vector)
       THEN greatest(bound, list_max(vector)::DOUBLE, -(list_min(vector)::DOUBLE)) ELSE 'NaN' END;

-- The logit of one class against all the others.
CREATE OR REPLACE MACRO ${schema}.nn_log_odds(logits, id) AS
  logits[id + 1] - ([logits[:id] || logits[id + 2:]])
  .list_transform(lambda nn_rest: {rest: nn_rest, top: list_max(nn_rest)})
  .list_transform(lambda nn_l: nn_l.top + ln(list_sum(list_transform(nn_l.rest, lambda nn_x: exp(nn_x - nn_l.top)))))[1];

CREATE OR REPLACE MACRO ${schema}.nn_matches(text, pattern) AS regexp_matches(text, pattern);

CREATE OR REPLACE MACRO ${schema}.nn_scale(vector, divisor) AS
  CASE WHEN divisor = 1 THEN vector::FLOAT[] ELSE list_transform(vector::DOUBLE[], lambda nn_x: (nn_x / divisor)::FLOAT) END;

-- The index of the largest element, from 0. A tie goes to the lowest.
CREATE OR REPLACE MACRO ${schema}.nn_best(vector) AS list_position(vector, list_max(vector)) - 1;

CREATE OR REPLACE MACRO ${schema}.nn_padded(vector, width, filler) AS list_resize(vector, width, filler);

CREATE OR REPLACE MACRO ${schema}.nn_checked_vector(vector, width, divisor, description) AS
CASE WHEN len(vector) = width AND list_count(vector) = width AND isfinite(list_sum(vector)::DOUBLE)
     THEN ${schema}.nn_scale(vector, divisor)
     ELSE error(format('{} holds a vector that is not {} finite numbers', description, width)) END;

CREATE OR REPLACE MACRO ${schema}.nn_clamp(x, lowest, highest) AS least(greatest(x, lowest), highest);

-- A number for people to read, with commas between its thousands.
CREATE OR REPLACE MACRO ${schema}.nn_formatted(x, digits) AS format('{:,.' || digits || 'f}', round(x::DOUBLE, digits));

-- The id of the predicted class. Of two, one may have a threshold.
CREATE OR REPLACE MACRO ${schema}.nn_decide(probabilities, class, threshold) AS
CASE WHEN class IS NULL THEN ${schema}.nn_best(probabilities) WHEN probabilities[class + 1] >= threshold THEN class ELSE 1 - class END;
