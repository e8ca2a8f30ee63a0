CREATE OR REPLACE FUNCTION nn_fail(message text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RAISE '%', message;
END $$;

-- Uniform in (0, 1), from 52 bits of SHA-256: the same number on every engine.
CREATE OR REPLACE FUNCTION nn_random(seed bigint, key text) RETURNS float8 STABLE PARALLEL SAFE
RETURN (('x' || left(encode(sha256(convert_to(seed || ':' || key, 'UTF8')), 'hex'), 13))::bit(52)::bigint
        + 0.5::float8) / 4503599627370496::float8;

CREATE OR REPLACE FUNCTION nn_sha256(content text) RETURNS text STABLE PARALLEL SAFE
RETURN encode(sha256(convert_to(content, 'UTF8')), 'hex');

-- A value as text that does not depend on the session, for a key, a label or a category.
CREATE OR REPLACE FUNCTION nn_as_text(value anyelement) RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE
SET extra_float_digits = 1 SET datestyle = ISO SET intervalstyle = postgres SET timezone = 'UTC' SET bytea_output = hex
AS 'BEGIN RETURN value::text; END';

-- Stands in for the key of a row that has none. Integers, so that every engine agrees.
CREATE OR REPLACE FUNCTION nn_digest(content anyarray) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT sum(CASE WHEN abs(x) < 1e9::float8 THEN floor(x * 1024)::bigint * j ELSE 0 END)::text
  FROM (SELECT unnest(content)::float8 AS x, generate_series(1, cardinality(content)) AS j) AS cells
$$;

-- Tells arrays apart. Other engines have other values.
CREATE OR REPLACE FUNCTION nn_fingerprint(content anyarray) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT pg_catalog.hash_array_extended(content, 0)';

CREATE OR REPLACE FUNCTION nn_width(vector anyarray) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT pg_catalog.cardinality(vector)';

-- The largest absolute value, but at least `bound`; NaN unless every element is a finite number.
CREATE OR REPLACE FUNCTION nn_magnitude(vector anyarray, bound float8) RETURNS float8
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  IF vector IS NULL OR (bound >= ALL (vector) AND -bound <= ALL (vector)) THEN
    RETURN bound;
  END IF;
  RETURN (SELECT greatest(bound, max(CASE WHEN abs(x) < 'Infinity' THEN abs(x) ELSE 'NaN' END))
          FROM (SELECT unnest(vector)::float8 AS x) AS cells);
END $$;

-- Whole vectors are multiplied five times faster than their elements are divided.
CREATE OR REPLACE FUNCTION nn_scale(vector anyarray, divisor float8) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
DECLARE
  packed nn_vector;
  guard nn_vector;
BEGIN
  IF array_ndims(vector) > 1 OR divisor NOT BETWEEN 1e-3 AND 1e9 THEN
    RETURN nn_pack(ARRAY(SELECT unnest(vector)::float8 / divisor));
  END IF;
  packed := CASE pg_typeof(vector) WHEN 'real[]'::regtype THEN vector::real[]::nn_vector ELSE nn_pack(vector::float8[]) END;
  IF divisor = 1 THEN
    RETURN packed;
  END IF;
  guard := nn_spread(2::float8 ^ -50, cardinality(vector));
  RETURN nn_times(nn_flush_to_zero(packed, guard), nn_spread(1 / divisor, cardinality(vector)));
END $$;

-- The index of the largest element, from 0. A tie goes to the lowest.
CREATE OR REPLACE FUNCTION nn_best(vector anyarray) RETURNS integer LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  best integer := 1;
BEGIN
  FOR j IN 2 .. cardinality(vector) LOOP
    best := CASE WHEN vector[j] > vector[best] THEN j ELSE best END;
  END LOOP;
  RETURN best - 1;
END $$;

-- The id of the predicted class. Of two, one may have a threshold.
CREATE OR REPLACE FUNCTION nn_decide(probabilities float8[], class integer, threshold float8) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN class IS NULL THEN nn_best(probabilities) WHEN probabilities[class + 1] >= threshold THEN class ELSE 1 - class END;

CREATE OR REPLACE FUNCTION nn_reach(side integer, outputs float8[]) RETURNS float8 IMMUTABLE PARALLEL SAFE RETURN
${score/reach.sql};

CREATE OR REPLACE FUNCTION nn_bound(side integer, outputs float8[], loss text, starts real[], factors real[]) RETURNS float8 IMMUTABLE PARALLEL SAFE RETURN
${score/bound.sql};

-- The logit of one class against all the others.
CREATE OR REPLACE FUNCTION nn_log_odds(logits real[], id integer) RETURNS float8 LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  rest real[] := logits[:id] || logits[id + 2:];
  top real := rest[1];
  total float8 := 0;
  x real;
BEGIN
  FOREACH x IN ARRAY rest LOOP
    top := greatest(top, x);
  END LOOP;
  FOREACH x IN ARRAY rest LOOP
    total := total + exp(greatest(x - top, -110));
  END LOOP;
  RETURN logits[id + 1] - top - ln(total);
END $$;

CREATE OR REPLACE FUNCTION nn_matches(string text, pattern text) RETURNS boolean
IMMUTABLE PARALLEL SAFE RETURN string COLLATE "C" ~ pattern;

-- glibc gives freed blocks back to the system until it has freed a larger one. Without this, each
-- matrix would fault its pages in anew.
CREATE OR REPLACE FUNCTION nn_keep_memory() RETURNS integer
IMMUTABLE PARALLEL SAFE RETURN octet_length(repeat(repeat(' ', 4096), 1024));

CREATE OR REPLACE FUNCTION nn_padded(vector anyarray, width integer, filler anyelement) RETURNS anyarray
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT vector || array_fill(filler, ARRAY[width - cardinality(vector)])';

CREATE OR REPLACE FUNCTION nn_require(holds boolean, complaint text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF holds IS NOT TRUE THEN
    RAISE '%', complaint;
  END IF;
END $$;

-- A scaled vector. The cast to pgvector refuses any element that is no number, at no extra cost.
CREATE OR REPLACE FUNCTION nn_checked_vector(vector anyarray, width integer, divisor float8, description text) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
BEGIN
  IF cardinality(vector) = width AND (nn_has_pgvector() OR nn_magnitude(vector, 1e300) <> 'NaN') THEN
    RETURN nn_scale(vector, divisor);
  END IF;
  RAISE data_exception;
EXCEPTION WHEN data_exception THEN
  RAISE '% holds a vector that is not % finite numbers', description, width;
END $$;

CREATE OR REPLACE FUNCTION nn_clamp(x anycompatible, lowest anycompatible, highest anycompatible) RETURNS anycompatible
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT least(greatest(x, lowest), highest)';

-- A number for people to read, with commas between its thousands.
CREATE OR REPLACE FUNCTION nn_formatted(x float8, digits integer) RETURNS text STABLE PARALLEL SAFE
RETURN rtrim(to_char(round(x::numeric, digits), 'FM' || repeat('999,', 8) || '990.' || repeat('0', digits)), '.');

-- Reading a cell may catch an error, which a parallel query can do only from PostgreSQL 17 on.
-- Even then, in a parallel statement that writes, a block with a handler can end only by an exception.
CREATE OR REPLACE FUNCTION nn_catches_in_parallel() RETURNS boolean STABLE PARALLEL SAFE
RETURN current_setting('server_version_num')::integer >= 170000;
