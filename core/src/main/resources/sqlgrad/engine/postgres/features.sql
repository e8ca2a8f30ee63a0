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
DECLARE
  scaled nn_vector;
BEGIN
  -- The cast to pgvector refuses any element that is no number, and then one product bounds them all.
  IF cardinality(vector) = width AND (nn_has_pgvector() OR (1e6 * scale >= ALL (vector) AND -1e6 * scale <= ALL (vector))) THEN
    scaled := CASE scale WHEN 1 THEN nn_pack(vector) ELSE nn_scale(vector, scale) END;
  END IF;
  RETURN CASE WHEN NOT nn_has_pgvector() OR nn_dot(scaled, scaled) <= 1e12 THEN scaled END;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;
