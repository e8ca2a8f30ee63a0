-- With pgvector a product costs more for each element of its result than for its multiplications.
-- The largest is the first layer's gradient, F·X. Plain SGD is linear in it, so it can wait:
--   x·(W + U·X)ᵀ = [x, x·Xᵀ]·[W, U]ᵀ, where U is the step that F would give.
-- So the weight grows columns for a few steps, and one longer product then settles them all.
CREATE OR REPLACE FUNCTION nn_defers(v nn_version_recipe, bottom nn_sized_layer) RETURNS boolean IMMUTABLE
RETURN nn_has_pgvector() AND v.optimizer = 'sgd' AND v.weight_decay = 0 AND v.shares = 1 AND nn_input_weight((bottom).kind) IS NOT NULL
  AND v.batch <= 8 * sqrt((bottom).units) -- or else x·Xᵀ costs more than is saved
  AND (bottom).inputs BETWEEN ${round} * v.batch::bigint AND 16000 - ${round} * v.batch::bigint;

CREATE OR REPLACE FUNCTION nn_concat_columns(a nn_matrix, b nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  IF a IS NULL THEN
    RETURN b;
  END IF;
  RETURN ARRAY(SELECT nn_join(unnest(a), unnest(b)));
END $$;

-- A round of deferred steps ends at a fixed step, so that no result depends on the clock.
CREATE OR REPLACE FUNCTION nn_ends_round(place bigint, last_place bigint) RETURNS boolean IMMUTABLE
RETURN place % ${round} = 0 OR place = last_place;

-- The state of a round after a step: X, the inputs of its steps so far, and Xᵀ. It is NULL between rounds.
CREATE OR REPLACE FUNCTION nn_still_deferred(deferred nn_matrix[], input nn_matrix, input_t nn_matrix, place bigint, last_place bigint)
RETURNS nn_matrix[] IMMUTABLE
RETURN CASE WHEN NOT nn_ends_round(place, last_place)
            THEN ARRAY[(deferred[1] || input)::nn_matrix, nn_concat_columns(deferred[2], input_t)] END;

-- [x, x·Xᵀ]: an input with a column for each that the weight has grown.
CREATE OR REPLACE FUNCTION nn_deferred_input(input nn_matrix, deferred nn_matrix[]) RETURNS nn_matrix IMMUTABLE
RETURN CASE WHEN deferred IS NULL THEN input ELSE nn_concat_columns(input, nn_product(input, deferred[1])) END;

-- Adds this step's columns to [W, U]. At the end of a round it gives W + U·X instead.
CREATE OR REPLACE FUNCTION nn_deferred_update(
  weight nn_matrix, factor nn_matrix, rate float8, deferred nn_matrix[], input_t nn_matrix, place bigint, last_place bigint
) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  inputs integer := cardinality(input_t);
  zeros nn_matrix := array_fill(nn_fill(0, nn_length(factor[1])), ARRAY[cardinality(factor)]);
  grown nn_matrix := nn_concat_columns(weight, (nn_update('sgd', ARRAY[zeros], 1, 1, factor, rate, 0, 0))[1]);
  u nn_matrix;
BEGIN
  IF NOT nn_ends_round(place, last_place) THEN
    RETURN grown;
  END IF;
  u := ARRAY(SELECT nn_slice(unnest(grown), inputs + 1, nn_length(grown[1]) - inputs));
  RETURN ARRAY(SELECT nn_plus(nn_slice(unnest(weight), 1, inputs), unnest(nn_product(u, nn_concat_columns(deferred[2], input_t)))));
END $$;
