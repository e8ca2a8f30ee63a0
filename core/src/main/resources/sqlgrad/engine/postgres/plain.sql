-- A cast to real would raise an error on underflow.
CREATE OR REPLACE FUNCTION nn_pack(elements float8[]) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN ARRAY(
  SELECT CASE WHEN abs(x) < 1e-37::float8 THEN 0::real ELSE x::real END FROM (SELECT unnest(elements) AS x) AS cells);

CREATE OR REPLACE FUNCTION nn_plus(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN ARRAY(SELECT unnest(a) + unnest(b));

CREATE OR REPLACE FUNCTION nn_minus(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN ARRAY(SELECT unnest(a) - unnest(b));

CREATE OR REPLACE FUNCTION nn_times(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN ARRAY(SELECT unnest(a) * unnest(b));

CREATE OR REPLACE FUNCTION nn_dot(a nn_vector, b nn_vector) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN (SELECT sum(x) FROM (SELECT unnest(a)::float8 * unnest(b) AS x) AS cells);

CREATE OR REPLACE FUNCTION nn_join(a nn_vector, b nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a::real[] || b::real[];

CREATE OR REPLACE FUNCTION nn_slice(a nn_vector, first integer, count integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN a[first:first + count - 1];

CREATE OR REPLACE FUNCTION nn_length(a nn_vector) RETURNS integer
IMMUTABLE PARALLEL SAFE RETURN cardinality(a);

CREATE OR REPLACE FUNCTION nn_one_hot(id float8, width integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN ARRAY(SELECT (generate_series(0, width - 1) = id)::integer::real);

CREATE OR REPLACE FUNCTION nn_selectors(vec nn_vector) RETURNS SETOF integer IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC SELECT generate_series(1, nn_length(vec)) OFFSET 0; END;

CREATE OR REPLACE FUNCTION nn_select(vec nn_vector, selector integer) RETURNS real
IMMUTABLE PARALLEL SAFE RETURN vec[selector];

-- a · bᵀ, a strip of columns at a time, so that each product is one operator and no subscript. The rows of a may be sparse.
CREATE OR REPLACE FUNCTION nn_one_product(a nn_matrix, b nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  product nn_matrix;
BEGIN
  IF array_ndims(a[1]) = 2 THEN
    RETURN nn_transpose(nn_sparse_product(b, a, TRUE, cardinality(a)));
  END IF;
  FOR done IN 0 .. cardinality(a[1]) - 1 BY ${width} LOOP
    product := ARRAY(
      WITH b_strip AS MATERIALIZED (
        SELECT j,
          ${b_strip}
        FROM (SELECT unnest(b) AS vec, generate_series(1, cardinality(b)) AS j) AS b_rows)
      SELECT ARRAY(
               SELECT CASE WHEN abs(total) < 1e-37::float8 THEN 0::real ELSE total::real END
               FROM (SELECT coalesce(partial[j], 0::real) +
                       ${sum} AS total
                     FROM b_strip OFFSET 0) AS totals)::nn_vector
      FROM (SELECT partial,
              ${a_strip}
            FROM (SELECT unnest(a) AS vec, unnest(product) AS partial) AS a_rows OFFSET 0) AS a_strip);
  END LOOP;
  RETURN product;
END $$;

CREATE OR REPLACE FUNCTION nn_product(a nn_matrix, b nn_matrix, groups integer DEFAULT 1) RETURNS nn_matrix
IMMUTABLE PARALLEL SAFE RETURN ARRAY(
  SELECT unnest(nn_one_product(a[cardinality(a) / groups * g + 1:cardinality(a) / groups * (g + 1)],
                               b[cardinality(b) / groups * g + 1:cardinality(b) / groups * (g + 1)]))
  FROM generate_series(0, groups - 1) AS g);

CREATE OR REPLACE FUNCTION nn_positive(m nn_matrix) RETURNS nn_matrix IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT ARRAY(SELECT (unnest(vec) > 0::real)::integer::real)::nn_vector FROM (SELECT unnest(m) AS vec) AS each_row);
