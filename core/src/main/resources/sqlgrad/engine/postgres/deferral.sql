-- With pgvector a product costs more for each element of its result than for its multiplications.
-- The largest is the first layer's gradient, F·X. Plain SGD is linear in it, so it can wait:
--   x·(W + U·X)ᵀ = [x, x·Xᵀ]·[W, U]ᵀ, where U is the step that F would give.
-- So the weight grows columns for a few steps, and one longer product then settles them all.
CREATE OR REPLACE FUNCTION nn_defers(v nn_version, bottom nn_version_layer) RETURNS boolean IMMUTABLE
RETURN nn_has_pgvector() AND v.optimizer = 'sgd' AND v.weight_decay = 0 AND nn_input_weight((bottom).kind) IS NOT NULL
  AND v.batch <= 8 * sqrt((bottom).units) -- or else x·Xᵀ costs more than is saved
  AND (bottom).inputs BETWEEN ${round} * v.batch::bigint AND 16000 - ${round} * v.batch::bigint;

CREATE OR REPLACE FUNCTION nn_concat_columns(a nn_matrix, b nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  IF a IS NULL THEN
    RETURN b;
  END IF;
  RETURN ARRAY(SELECT nn_join(unnest(a), unnest(b)));
END $$;

CREATE OR REPLACE FUNCTION nn_widen_input(input nn_matrix, waiting nn_matrix) RETURNS nn_matrix IMMUTABLE
RETURN CASE WHEN waiting IS NULL THEN input ELSE nn_concat_columns(input, nn_product(input, waiting)) END;

CREATE OR REPLACE FUNCTION nn_widen_weight(weight nn_matrix, factor nn_matrix, rate float8) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  zeros nn_matrix := array_fill(nn_fill(0, nn_length(factor[1])), ARRAY[cardinality(factor)]);
BEGIN
  RETURN nn_concat_columns(weight, (nn_update('sgd', ARRAY[zeros], 1, 1, factor, rate, 0, 0))[1]);
END $$;

CREATE OR REPLACE FUNCTION nn_settle(weight nn_matrix, waiting_t nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  inputs integer := cardinality(waiting_t);
  owed nn_matrix := ARRAY(SELECT nn_slice(unnest(weight), inputs + 1, nn_length(waiting_t[1])));
BEGIN
  RETURN ARRAY(SELECT nn_plus(nn_slice(unnest(weight), 1, inputs), unnest(nn_product(owed, waiting_t))));
END $$;
