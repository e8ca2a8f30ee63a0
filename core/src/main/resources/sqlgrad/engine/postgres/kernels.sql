-- Underflow is an error here. No product of two numbers underflows if each is 0 or at least 2^-74.
-- Adding a tiny guard and subtracting it again rounds a smaller one to 0. A CASE would do so too, but the
-- planner does not inline a function that reads a costly argument twice.
CREATE OR REPLACE FUNCTION nn_fill(x float8, width integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE
RETURN array_fill((x + 2::float8 ^ -21 - 2::float8 ^ -21)::real, ARRAY[width])::nn_vector;

CREATE OR REPLACE FUNCTION nn_fill_by_doubling(x float8, width integer) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  eighth nn_vector := nn_fill(x, (width + 7) / 8);
  half nn_vector := nn_join(nn_join(eighth, eighth), nn_join(eighth, eighth));
BEGIN
  RETURN nn_slice(nn_join(half, half), 1, width);
END $$;

-- nn_fill for an x that is cheap to read twice. Joining is five times quicker than filling.
CREATE OR REPLACE FUNCTION nn_spread(x float8, width integer) RETURNS nn_vector IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN width > 120 AND nn_has_pgvector() THEN nn_fill_by_doubling(x, width) ELSE nn_fill(x, width) END;

CREATE OR REPLACE FUNCTION nn_underflow_guard(width integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN nn_fill(2::float8 ^ -50, width);

CREATE OR REPLACE FUNCTION nn_flush_to_zero(a nn_vector, guard nn_vector) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE RETURN nn_minus(nn_plus(a, guard), guard);

-- A guard for a product with a known factor. It moves the product by 2^-124, so it can stay.
CREATE OR REPLACE FUNCTION nn_underflow_guard(factor float8, width integer) RETURNS nn_vector
IMMUTABLE PARALLEL SAFE
RETURN array_fill((2::float8 ^ -124 / least(1, greatest(abs(factor), 2::float8 ^ -74)))::real, ARRAY[width])::nn_vector;

CREATE OR REPLACE FUNCTION nn_index(width integer) RETURNS nn_matrix
IMMUTABLE PARALLEL SAFE RETURN ARRAY[ARRAY(SELECT generate_series(0, width - 1)::real)::nn_vector];

-- Sets matrices of one height side by side. Their rows follow each other in `tiles`.
CREATE OR REPLACE FUNCTION nn_join_tiles(tiles nn_vector[], height integer) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  vec nn_vector;
  joined nn_vector[];
BEGIN
  IF cardinality(tiles) = height THEN
    RETURN tiles;
  END IF;
  FOR i IN 1 .. height LOOP
    vec := tiles[i];
    FOR k IN i + height .. cardinality(tiles) BY height LOOP
      vec := nn_join(vec, tiles[k]);
    END LOOP;
    joined[i] := vec;
  END LOOP;
  RETURN joined;
END $$;

CREATE OR REPLACE FUNCTION nn_transpose(m nn_matrix, groups integer DEFAULT 1) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  height integer := cardinality(m) / groups;
  width integer := nn_length(m[1]);
  done integer := 0;
  count integer;
  tiles nn_vector[];
BEGIN
  -- Vectors are too small to be worth setting a tile up for.
  IF width = 1 AND groups = 1 THEN
    RETURN ARRAY[ARRAY(SELECT (unnest(m)::real[])[1])::nn_vector];
  END IF;
  ${transpose_tiles}
  RETURN nn_join_tiles(tiles, groups * width);
END $$;

CREATE OR REPLACE FUNCTION nn_column_sum(m nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  total nn_vector := m[1];
BEGIN
  FOR i IN 2 .. cardinality(m) LOOP
    total := nn_plus(total, m[i]);
  END LOOP;
  RETURN ARRAY[total];
END $$;

-- Gives rows a new width. Each group's rows are cut into pieces that follow each other as groups, or such pieces are joined.
CREATE OR REPLACE FUNCTION nn_regroup(m nn_matrix, groups integer, width integer) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  height integer := cardinality(m) / groups;
  regrouped nn_vector[];
BEGIN
  FOR above IN 0 .. cardinality(m) - 1 BY height LOOP
    IF width < nn_length(m[1]) THEN
      regrouped := regrouped || ARRAY(
        SELECT nn_slice(m[generate_series(above + 1, above + height)], first, width) FROM generate_series(1, nn_length(m[1]), width) AS first);
    ELSE
      regrouped := regrouped || nn_join_tiles(m[above + 1 : above + height], height * nn_length(m[1]) / width)::nn_vector[];
    END IF;
  END LOOP;
  RETURN regrouped;
END $$;

-- It works only on the columns from `firsts` to `lasts` of each row.
CREATE OR REPLACE FUNCTION nn_exp_within(m nn_matrix, firsts nn_matrix, lasts nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  width integer := nn_length(m[1]);
  zeros nn_vector := nn_fill(0, width);
BEGIN
  RETURN ARRAY(
    SELECT nn_slice(nn_join(nn_join(nn_slice(zeros, 1, first + 1), nn_pack(ARRAY(SELECT exp(greatest(unnest(live)::float8 - top, -110))))), zeros), 2, width)
    FROM (
      SELECT first, live, (SELECT max(x) FROM (SELECT unnest(live) AS x) AS xs)::float8 AS top
      FROM (
        SELECT first, nn_slice(vec, first + 1, last - first + 1)::real[] AS live
        FROM (SELECT unnest(m) AS vec, (unnest(firsts)::real[])[1]::integer AS first, (unnest(lasts)::real[])[1]::integer AS last) AS bounded OFFSET 0
      ) AS cut OFFSET 0
    ) AS topped);
END $$;

CREATE OR REPLACE FUNCTION nn_gather(source nn_matrix, ids nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  gathered nn_vector[];
  vec nn_vector;
  id integer;
BEGIN
  FOR i IN 1 .. cardinality(ids) LOOP
    vec := NULL;
    FOREACH id IN ARRAY ids[i]::real[] LOOP
      vec := CASE WHEN vec IS NULL THEN source[id + 1] ELSE nn_join(vec, source[id + 1]) END;
    END LOOP;
    gathered[i] := vec;
  END LOOP;
  RETURN gathered;
END $$;

CREATE OR REPLACE FUNCTION nn_scatter_add(pieces nn_matrix, ids nn_matrix, height integer, width integer)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  sums nn_vector[] := array_fill(nn_fill(0, width), ARRAY[height]);
  first integer;
  id integer;
BEGIN
  FOR i IN 1 .. cardinality(ids) LOOP
    first := 1;
    FOREACH id IN ARRAY ids[i]::real[] LOOP
      sums[id + 1] := nn_plus(sums[id + 1], nn_slice(pieces[i], first, width));
      first := first + width;
    END LOOP;
  END LOOP;
  RETURN sums;
END $$;

CREATE OR REPLACE FUNCTION nn_over_root(a nn_vector, count integer) RETURNS nn_vector IMMUTABLE PARALLEL SAFE
RETURN nn_times(nn_flush_to_zero(a, nn_underflow_guard(nn_length(a))), nn_fill(1 / sqrt(greatest(count, 1)), nn_length(a)));

CREATE OR REPLACE FUNCTION nn_bag(source nn_matrix, input nn_matrix, width integer, columns integer) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  bags nn_vector[];
  ids integer[];
  total nn_vector;
  id integer;
BEGIN
  FOR i IN 1 .. cardinality(input) LOOP
    ids := (input[i]::real[])[columns - width + 1:];
    total := nn_fill(0, width);
    FOREACH id IN ARRAY ids LOOP
      total := nn_plus(total, source[id + 1]);
    END LOOP;
    bags[i] := nn_join(nn_slice(input[i], 1, columns - width), nn_over_root(total, cardinality(ids)));
  END LOOP;
  RETURN bags;
END $$;

CREATE OR REPLACE FUNCTION nn_unbag(bags nn_matrix, input nn_matrix, height integer, width integer) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  sums nn_vector[] := array_fill(nn_fill(0, width), ARRAY[height]);
  numbers integer := nn_length(bags[1]) - width;
  ids integer[];
  share nn_vector;
  id integer;
BEGIN
  FOR i IN 1 .. cardinality(input) LOOP
    ids := (input[i]::real[])[numbers + 1:];
    share := nn_over_root(nn_slice(bags[i], numbers + 1, width), cardinality(ids));
    FOREACH id IN ARRAY ids LOOP
      sums[id + 1] := nn_plus(sums[id + 1], share);
    END LOOP;
  END LOOP;
  RETURN sums;
END $$;
