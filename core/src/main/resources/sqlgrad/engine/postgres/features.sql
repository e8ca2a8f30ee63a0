-- A vector of another width counts as missing.
CREATE OR REPLACE FUNCTION nn_elements(vector anyarray, width integer) RETURNS anyarray
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  IF cardinality(vector) = width AND array_ndims(vector) = 1 AND array_lower(vector, 1) = 1 THEN
    RETURN vector;
  END IF;
  RETURN CASE WHEN cardinality(vector) = width THEN ARRAY(SELECT unnest(vector)) ELSE array_fill(vector[NULL], ARRAY[width]) END;
END $$;

-- What a vector model's ramps would give, at a fifth of their cost; NULL if any would clip or fill.
CREATE OR REPLACE FUNCTION nn_whole_input(vector anyarray, width integer, scale float8) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
DECLARE
  scaled nn_vector;
  result nn_vector;
BEGIN
  -- The cast to pgvector refuses any element that is no number, and then one product bounds them all.
  IF cardinality(vector) = width AND (nn_has_pgvector() OR (1e6 * scale >= ALL (vector) AND -1e6 * scale <= ALL (vector))) THEN
    scaled := nn_scale(vector, scale);
  END IF;
  result := CASE WHEN NOT nn_has_pgvector() OR nn_dot(scaled, scaled) <= 1e12 THEN scaled END;
  RAISE data_exception; -- See nn_catches_in_parallel.
EXCEPTION WHEN data_exception THEN
  RETURN result;
END $$;
