-- Without pgvector each multiplication is costly, so in training the first layer looks rows of its weight up.
-- Its input X is staged as A, where X = A·B for the version's basis B. A has one element for a category, two for all of a number's
-- bins, and none for a zero. Both are sparse: a row is an array of two lines, the places and the values of what is not zero.
CREATE OR REPLACE FUNCTION nn_looks_up(bottom nn_sized_layer) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN NOT nn_has_pgvector() AND nn_input_weight((bottom).kind) IS NOT NULL AND (bottom).units >= ${width} / 2;

-- Each input's usual value and, for a bin, how far it rises and which number it belongs to.
CREATE OR REPLACE FUNCTION nn_input_ranges(wanted integer, inputs integer)
RETURNS TABLE (place integer, low real, rise float8, run integer) LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT j + 1, ends[1], CASE WHEN role = 'bin' AND ends[2] > ends[1] THEN ends[2]::float8 - ends[1] ELSE 1 END, CASE role WHEN 'bin' THEN raw END
  FROM generate_series(0, inputs - 1) AS j
  LEFT JOIN (SELECT * FROM nn_version_input WHERE version = wanted AND role IN ('bin', 'category', 'missing')) AS i USING (j),
  CAST(nn_pack(ARRAY[coalesce(i.low, 0), coalesce(i.high, 0)]) AS real[]) AS ends
$$;

-- A bin's row raises it and the bins below it. The last row has the usual values.
CREATE OR REPLACE FUNCTION nn_basis(wanted integer, inputs integer) RETURNS nn_matrix LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(
    SELECT line::nn_vector FROM (
      SELECT place, ARRAY[array_agg(place::real) OVER below, array_agg(rise::real) OVER below] AS line FROM nn_input_ranges(wanted, inputs)
      WINDOW below AS (PARTITION BY coalesce(run, -place) ORDER BY place)
      UNION ALL SELECT inputs + 1, ARRAY[array_agg(place::real), array_agg(low)] FROM nn_input_ranges(wanted, inputs)
    ) AS lines ORDER BY place);
END $$;

-- A, given X.
CREATE OR REPLACE FUNCTION nn_in_basis(wanted integer, input nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
  inputs integer := nn_length(input[1]);
  lows real[];
  rises float8[];
  goes_on float8[];
BEGIN
  SELECT array_agg(low), array_agg(rise), array_agg(next_is_bin::integer) INTO lows, rises, goes_on
  FROM (SELECT *, (lead(run) OVER (ORDER BY place) = run) IS TRUE AS next_is_bin FROM nn_input_ranges(wanted, inputs) ORDER BY place) AS ranges;
  RETURN ARRAY(
    SELECT (SELECT ARRAY[array_agg(place::real) || (inputs + 1)::real, array_agg(x::real) || 1::real]::nn_vector
            FROM (SELECT generate_series(1, inputs) AS place, unnest(levels) - unnest(goes_on) * unnest(levels[2:] || 0::float8) AS x) AS cells
            WHERE abs(x) > 1e-37)
    FROM (SELECT ARRAY(SELECT (unnest(vec)::float8 - unnest(lows)) / unnest(rises)) AS levels FROM (SELECT unnest(input) AS vec) AS each_row OFFSET 0) AS each_row);
END $$;

-- m · sᵀ, or else m · s, for a sparse s. The planner cannot see how large these arrays are.
CREATE OR REPLACE FUNCTION nn_sparse_product(m nn_matrix, s nn_matrix, transposes boolean, width integer) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET enable_nestloop = off SET enable_mergejoin = off SET enable_sort = off AS $$
DECLARE
  product nn_vector[];
BEGIN
  FOR done IN 0 .. cardinality(m) - 1 BY ${width} LOOP
    product := product || (
      SELECT ARRAY[
        ${lines}]
      FROM (
        SELECT * FROM (
          SELECT kept,
            ${sums}
          FROM (
            SELECT CASE WHEN transposes THEN i ELSE j END AS kept, CASE WHEN transposes THEN j ELSE i END AS summed, x
            FROM (SELECT i, unnest(line[1:1])::integer AS j, unnest(line[2:2])::float8 AS x
                  FROM (SELECT generate_series(1, cardinality(s)) AS i, unnest(s)::real[] AS line) AS lines) AS cells
            UNION ALL SELECT generate_series(1, width), 1, 0
          ) AS terms
          JOIN (
            SELECT generate_series(1, nn_length(m[1])) AS summed,
              ${strip}
          ) AS strip USING (summed)
          GROUP BY kept OFFSET 0
        ) AS sums ORDER BY kept
      ) AS in_order);
  END LOOP;
  RETURN product[:cardinality(m)];
END $$;
