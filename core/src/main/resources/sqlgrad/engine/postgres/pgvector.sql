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

-- 1 at an index, from 0, and 0 elsewhere.
CREATE OR REPLACE FUNCTION nn_one_hot(id float8, width integer) RETURNS nn_vector STABLE PARALLEL SAFE
RETURN concat('{', CASE WHEN id >= 0 AND id < width THEN concat(id::integer + 1, ':1') END, '}/', width)::sparsevec::vector;

CREATE OR REPLACE FUNCTION nn_identity() RETURNS nn_vector[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT ARRAY(SELECT (i = generate_series(1, 32))::integer)::nn_vector FROM generate_series(1, 32) AS i);

-- What picks each element of a row of up to 32. A product with a unit vector beats a subscript.
CREATE OR REPLACE FUNCTION nn_selectors(vec nn_vector) RETURNS SETOF nn_vector IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC SELECT nn_slice((nn_identity())[generate_series(1, nn_length(vec))], 1, nn_length(vec)) OFFSET 0; END;

CREATE OR REPLACE FUNCTION nn_select(vec nn_vector, selector nn_vector) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN inner_product(vec, selector);

-- a · bᵀ for each group of their rows. A call costs more than its multiplications, so a tile of b's
-- rows is written out at once.
CREATE OR REPLACE FUNCTION nn_product(a nn_matrix, b nn_matrix, groups integer DEFAULT 1) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  height integer := cardinality(a) / groups;
  b_height integer := cardinality(b) / groups;
  done integer := 0;
  count integer;
  tiles nn_vector[];
BEGIN
  -- One row is not worth setting a tile up for.
  IF cardinality(a) = 1 THEN
    RETURN ARRAY[nn_pack(ARRAY(SELECT nn_dot(a[1], unnest(b))))];
  END IF;
  ${product_tiles}
  RETURN nn_join_tiles(tiles, cardinality(a));
END $$;

-- 1 where an element is above 0, else 0. The signs come as bits, and each byte of them picks a piece.
CREATE OR REPLACE FUNCTION nn_positive(m nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  pieces nn_vector[] := nn_bytes();
  width integer := nn_length(m[1]);
  signs bytea;
  piece nn_vector;
  mask nn_vector;
  masks nn_vector[];
BEGIN
  FOR i IN 1 .. cardinality(m) LOOP
    signs := varbit_send(nn_signs(m[i]) || 0::bit(32)); -- four bytes of length, then the bits
    mask := NULL;
    FOR k IN 4 .. (width + 7) / 8 + 3 BY 4 LOOP
      piece := nn_join(nn_join(pieces[get_byte(signs, k) + 1], pieces[get_byte(signs, k + 1) + 1]),
                       nn_join(pieces[get_byte(signs, k + 2) + 1], pieces[get_byte(signs, k + 3) + 1]));
      mask := coalesce(nn_join(mask, piece), piece);
    END LOOP;
    masks[i] := nn_slice(mask, 1, width);
  END LOOP;
  RETURN masks;
END $$;

CREATE OR REPLACE FUNCTION nn_signs(a nn_vector) RETURNS varbit
IMMUTABLE PARALLEL SAFE RETURN binary_quantize(a);

-- The bits of each byte. Being immutable, it is worked out once, when its caller is planned.
CREATE OR REPLACE FUNCTION nn_bytes() RETURNS nn_vector[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT string_to_array(byte::bit(8)::text, NULL)::real[]::nn_vector FROM generate_series(0, 255) AS byte);

-- These let a caller pass a pgvector value where an array is expected.
${for_vector}

${for_halfvec}
