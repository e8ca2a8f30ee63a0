MACRO nn_fail(message) AS raise_error(message);

-- Spark's own, which the space hides from respelling, gives a BIGINT and so can overflow.
MACRO nn_floor(number) AS CASE WHEN abs(number) < 9e15 THEN floor (number) ELSE number END;

MACRO nn_series(lowest, highest) AS explode(sequence(lowest, highest));

-- The value itself. Spark merges the projections above a file into its scan, unless this is below them.
MACRO nn_fence(value) AS explode(array(value));

MACRO nn_values(rest) AS (SELECT inline(lines) FROM (SELECT array(rest) AS lines));

-- Spark runs a common table expression once only if it might give other rows a second time.
MACRO nn_materialized(rest) AS (SELECT * FROM (rest) WHERE rand(0) < 2);

-- Uniform in (0, 1), from 52 bits of SHA-256: the same number on every engine.
MACRO nn_random(seed, key) AS
  ((bigint(conv(left(sha2(bigint(seed) || ':' || key, 256), 13), 16, 10)) + 0.5e0) / 4503599627370496e0);

MACRO nn_sha256(text) AS sha2(text, 256);

-- Stands in for the key of a row that has none. Integers, so that every engine agrees.
MACRO nn_digest(content) AS string(aggregate(
  transform(content, (nn_x, nn_j) -> if(abs(nn_x) < 1e9, floor (nn_x * 1024e0) * (nn_j + 1), 0)),
  0L, (nn_sum, nn_term) -> try_add(nn_sum, nn_term)));

-- Tells arrays apart. Other engines have other values. Spark's hash would skip a NULL, and so lose its place.
MACRO nn_fingerprint(content) AS xxhash64(string(content));

MACRO nn_width(vector) AS array_size(vector);

-- The largest absolute value, but at least `bound`; NaN unless every element is a finite number.
MACRO nn_magnitude(vector, bound) AS
  CASE WHEN array_size(array_compact(vector)) = array_size(vector)
        AND greatest(double(array_max(vector)), -double(array_min(vector))) < double('Infinity')
       THEN greatest(double(bound), double(array_max(vector)), -double(array_min(vector))) ELSE double('NaN') END;

MACRO nn_checked_vector(vector, width, divisor, description) AS
CASE WHEN array_size(vector) = width AND NOT isnan(nn_magnitude(vector, 0)) THEN transform(vector, nn_x -> float(double(nn_x) / divisor))
     ELSE raise_error(description || ' holds a vector that is not ' || width || ' finite numbers') END;

MACRO nn_clamp(value, lowest, highest) AS least(greatest(value, lowest), highest);

-- The index of the largest element, from 0. A tie goes to the lowest.
MACRO nn_best(vector) AS int(array_position(vector, array_max(vector)) - 1);

-- The id of the predicted class. Of two, one may have a threshold.
MACRO nn_decide(probabilities, class, threshold) AS
CASE WHEN class IS NULL THEN nn_best(probabilities) WHEN get(probabilities, class) >= threshold THEN class ELSE 1 - class END;

MACRO nn_log_sum_exp(logits) AS transform(array(array_max(logits)), nn_top ->
  nn_top + ln(aggregate(logits, 0e0, (nn_sum, nn_x) -> nn_sum + exp(nn_x - nn_top))))[0];

-- The logit of one class against all the others.
MACRO nn_log_odds(logits, id) AS (logits[int(id)] - nn_log_sum_exp(filter(logits, (nn_x, nn_j) -> nn_j <> id)));

-- A cast gives an array of objects, which vector_inner_product reads twice as fast as a packed one.
MACRO nn_boxed_vector(vector) AS CAST(CAST(vector AS ARRAY<DOUBLE>) AS ARRAY<FLOAT>);
MACRO nn_boxed_matrix(matrix) AS CAST(CAST(matrix AS ARRAY<ARRAY<DOUBLE>>) AS ARRAY<ARRAY<FLOAT>>);

MACRO nn_bag(table, line, width, columns) AS transform(array(slice(line, columns - width + 1, size(line))), nn_ids ->
  slice(line, 1, columns - width) || transform(
    aggregate(nn_ids, array_repeat(0F, width), (nn_sum, nn_id) -> zip_with(nn_sum, table[int(nn_id)], (nn_a, nn_b) -> nn_a + nn_b)),
    nn_total -> float(nn_total / sqrt(greatest(size(nn_ids), 1)))))[0];

-- An aggregate.
MACRO nn_matrix_sum(matrix, height, width) AS transform(array(vector_sum(flatten(matrix))), nn_flat ->
  transform(sequence(0, height - 1), nn_i -> slice(nn_flat, nn_i * width + 1, width)))[0];

-- Java repeats a group by recursion unless it is possessive, and a long text would overflow the stack.
MACRO nn_possessive(pattern) AS replace(replace(pattern, ')+', ')++'), ')*', ')*+');

MACRO nn_matches(text, pattern) AS regexp_like(text, nn_possessive(pattern));

MACRO nn_pieces(text, pattern) AS regexp_extract_all(text, nn_possessive(pattern), 0);

MACRO nn_replace_all(text, pattern, replacement, flags) AS regexp_replace (text, nn_possessive(pattern), replace(replacement, '\', '$'));

-- Adds each row's `nn_place`, from 0, in the order of its `nn_bucket` and then of the rest. A plain
-- row_number() would put all rows on one worker.
MACRO nn_numbered(query, rest) AS (
  SELECT /*+ BROADCAST(nn_offsets) */ *, nn_before + row_number() OVER (PARTITION BY nn_bucket ORDER BY rest) - 1 AS nn_place
  FROM query JOIN (
    SELECT nn_bucket, sum(count(*)) OVER (ORDER BY nn_bucket) - count(*) AS nn_before FROM query GROUP BY nn_bucket
  ) AS nn_offsets USING (nn_bucket));
