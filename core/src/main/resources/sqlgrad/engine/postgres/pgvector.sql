-- The planner inlines these, so each costs one call into pgvector.
CREATE OR REPLACE FUNCTION nn_pack(elements float8[]) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN elements::vector;

CREATE OR REPLACE FUNCTION nn_plus(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a + b;

CREATE OR REPLACE FUNCTION nn_minus(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a - b;

CREATE OR REPLACE FUNCTION nn_times(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a * b;

CREATE OR REPLACE FUNCTION nn_dot(a nn_vector, b nn_vector) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN inner_product(a, b);

CREATE OR REPLACE FUNCTION nn_join(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a || b;

CREATE OR REPLACE FUNCTION nn_slice(a nn_vector, first integer, count integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN subvector(a, first, count);

CREATE OR REPLACE FUNCTION nn_length(a nn_vector) RETURNS integer
IMMUTABLE PARALLEL SAFE RETURN vector_dims(a);

-- a · bᵀ. A call costs more than its multiplications, so a tile of b's rows is written out at once.
CREATE OR REPLACE FUNCTION nn_product(a nn_matrix, b nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  done integer := 0;
  tiles nn_vector[];
BEGIN
  ${product_tiles}
  RETURN nn_side_by_side(tiles, cardinality(a));
END $$;

-- Lets a caller pass a pgvector value where an array is expected.
CREATE OR REPLACE FUNCTION nn_predict(model text, input vector) RETURNS TABLE (label text, probability real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET search_path FROM CURRENT
AS 'SELECT * FROM nn_predict(model, input::real[]::float8[])';

CREATE OR REPLACE FUNCTION nn_trace(model text, input vector, label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE sql STABLE PARALLEL SAFE SET search_path FROM CURRENT
AS 'SELECT * FROM nn_trace(model, input::text, label)';
