CREATE OR REPLACE FUNCTION nn_number(string text) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN lower(btrim(string)) IN ('true', 'yes') THEN 1
            WHEN lower(btrim(string)) IN ('false', 'no') THEN 0
            WHEN nn_matches(string, '^' || ${number} || '$') THEN string::float8
            WHEN nn_matches(string, '^-?[$][0-9][0-9,]{0,30}[.][0-9]{2}$') THEN translate(string, '$,', '')::float8 END;

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE FUNCTION nn_epoch(string text) RETURNS float8 LANGUAGE plpgsql STABLE SET timezone = 'UTC' AS $$
BEGIN
  RETURN CASE WHEN string ~ '^[0-9]{4}-' THEN extract(epoch FROM string::timestamptz) END;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION nn_category(string text, categories text[]) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN string <> '' THEN coalesce(array_position(categories, string COLLATE "C"), 0) END;

-- A vector of another width counts as missing.
CREATE OR REPLACE FUNCTION nn_elements(vector anyarray, width integer) RETURNS float8[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  RETURN CASE WHEN cardinality(vector) IS DISTINCT FROM width THEN array_fill(NULL::float8, ARRAY[width])
              WHEN array_ndims(vector) = 1 AND array_lower(vector, 1) = 1 THEN vector::float8[]
              ELSE ARRAY(SELECT unnest(vector)::float8) END;
END $$;

-- What a vector model's ramps would give, at a fifth of their cost; NULL if any would clip or fill.
CREATE OR REPLACE FUNCTION nn_whole_input(vector float8[], width integer, scale float8) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
BEGIN
  IF cardinality(vector) = width AND 1e6 * scale >= ALL (vector) AND -1e6 * scale <= ALL (vector) THEN
    RETURN nn_scale(vector, scale);
  END IF;
  RETURN NULL;
END $$;
