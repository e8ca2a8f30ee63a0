CREATE OR REPLACE FUNCTION nn_is_mark(cell text) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN ${is_mark};

CREATE OR REPLACE FUNCTION nn_truth(cell text) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN ${encode/read/truth.sql};

-- A plain cast would fail for a number that is too large or too small.
CREATE OR REPLACE FUNCTION nn_float(cell text) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN octet_length(cell) > 10000 OR NOT nn_matches(cell, ${plain_numeral}) THEN NULL
            WHEN octet_length(cell) < 100 AND translate(cell, 'eE', '') = cell THEN cell::float8
            WHEN abs(cell::numeric) < 1e-307 THEN 0
            WHEN abs(cell::numeric) > 1.7976931348623157e308 THEN sign(cell::numeric) * 'Infinity'::float8
            ELSE cell::float8 END;

CREATE OR REPLACE FUNCTION nn_read_number(cell text, spelling text) RETURNS float8
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE ${pinned} AS $body$
BEGIN
  RETURN
    ${encode/read/number.sql};
END $body$;

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE FUNCTION nn_epoch(string text) RETURNS float8 LANGUAGE plpgsql STABLE SET timezone = 'UTC' AS $$
DECLARE
  seconds float8;
BEGIN
  seconds := CASE WHEN string ~ '^[0-9]{4}-' THEN extract(epoch FROM string::timestamptz) END;
  RAISE data_exception; -- See nn_catches_in_parallel.
EXCEPTION WHEN data_exception THEN
  RETURN seconds;
END $$;

CREATE OR REPLACE FUNCTION nn_read_moment(cell text, spelling text) RETURNS float8
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE ${pinned} AS $body$
BEGIN
  RETURN
    ${encode/read/moment.sql};
END $body$;

CREATE OR REPLACE FUNCTION nn_span(cell text) RETURNS float8 STABLE PARALLEL SAFE RETURN extract(epoch FROM cell::interval);

-- An interval as a session with another IntervalStyle writes it, in JSON too.
CREATE OR REPLACE FUNCTION nn_styled_span(cell text) RETURNS float8 LANGUAGE plpgsql STABLE SET intervalstyle = sql_standard AS $$
DECLARE
  seconds float8;
BEGIN
  seconds := extract(epoch FROM cell::interval);
  RAISE data_exception; -- See nn_catches_in_parallel.
EXCEPTION WHEN data_exception THEN
  RETURN seconds;
END $$;

CREATE OR REPLACE FUNCTION nn_read_duration(cell text) RETURNS float8
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SET intervalstyle = postgres ${pinned} AS $body$
BEGIN
  RETURN coalesce(
    ${encode/read/duration.sql},
    CASE WHEN nn_matches(cell, '^(?:P[-0-9T]|@ [0-9]|[-+]?[0-9]+(?:-[0-9]+$|-[0-9]+ [-+]| [0-9]+:))') THEN nn_styled_span(cell) END);
END $body$;

-- A database's own collation may know only the letters of ASCII.
DO $$
BEGIN
  EXECUTE format('CREATE OR REPLACE FUNCTION nn_lowered(cell text) RETURNS text IMMUTABLE PARALLEL SAFE RETURN lower(%s COLLATE pg_catalog.%I) COLLATE "C"',
    CASE getdatabaseencoding() WHEN 'UTF8' THEN 'normalize(cell)' ELSE 'cell' END,
    coalesce((SELECT min(collname) FROM pg_collation WHERE collname IN ('pg_c_utf8', 'und-x-icu') AND getdatabaseencoding() = 'UTF8'), 'default'));
END $$;

CREATE OR REPLACE FUNCTION nn_fold(cell text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN ${encode/read/fold.sql};

-- Categories that fold to the same get '', since a third spelling could be either.
CREATE OR REPLACE FUNCTION nn_folded(categories text[]) RETURNS text[] IMMUTABLE STRICT PARALLEL SAFE
RETURN ARRAY(SELECT CASE count(*) OVER (PARTITION BY nn_fold(cell)) WHEN 1 THEN nn_fold(cell) ELSE '' END
             FROM unnest(categories) WITH ORDINALITY AS listed (cell, place) ORDER BY place);

CREATE OR REPLACE FUNCTION nn_place(texts text[], cell text) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN array_position(texts, cell COLLATE "C");

CREATE OR REPLACE FUNCTION nn_alike(texts text[], cell text) RETURNS integer IMMUTABLE PARALLEL SAFE RETURN nn_place(texts, cell);

CREATE OR REPLACE FUNCTION nn_read_category(cell text, categories text[], folded text[]) RETURNS float8
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $body$
BEGIN
  RETURN
    ${encode/read/category.sql};
END $body$;

${engine/postgres/lookup.sql}

${engine/postgres/pieces.sql}
