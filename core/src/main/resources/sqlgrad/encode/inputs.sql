WITH features AS (
  SELECT f.*, fit, coalesce(${schema}.nn_width(categories), 0) AS category_count
  FROM ${schema}.nn_version_feature AS f JOIN ${schema}.nn_column_kind AS k ON k.kind = f.kind WHERE version = ${version}
),
parts AS (SELECT feature, kind, fit, first, part FROM features CROSS JOIN LATERAL generate_series(0, width - 1) AS each_part (part)),
read_cells AS MATERIALIZED (
  SELECT feature, n, ${encode/finite.sql} AS x FROM (
    SELECT c.feature, n, CASE WHEN t IS NULL THEN x ELSE
      ${read_text} END AS x
    FROM (SELECT feature, x, min(t) AS t, count(*) AS n FROM ${cells} AS c GROUP BY feature, x, t COLLATE "C") AS c
    JOIN features AS f ON f.feature = c.feature OFFSET 0
  ) AS distinct_cells
),
counted AS (
  SELECT feature, raw, x, CAST(sum(n) AS BIGINT) AS n FROM (
    SELECT c.feature, first + part AS raw, n,
           ${raw_part} AS x
    FROM read_cells AS c JOIN parts ON parts.feature = c.feature WHERE fit = 'bins'
  ) AS numbers
  WHERE x IS NOT NULL
  GROUP BY feature, raw, x
),
-- A value weighs the root of its count, so that a spike at zero does not take all the bins.
ranked AS (
  SELECT *, ceil(bins * sum(root) OVER (PARTITION BY raw ORDER BY x) / sum(root) OVER (PARTITION BY raw)) AS bin,
         2 * sum(n) OVER (PARTITION BY raw ORDER BY x) - sum(n) OVER (PARTITION BY raw) AS past_half,
         sum(n * x) OVER (PARTITION BY raw) / sum(n) OVER (PARTITION BY raw) AS mean
  FROM (SELECT counted.*, bins, floor(100 * sqrt(CAST(n AS DOUBLE PRECISION))) AS root FROM counted, ${budget} AS budget) AS weighed
),
spreads AS (
  SELECT feature, raw, min(bins) AS bins, min(x) AS least_x, min(CASE WHEN past_half >= 0 THEN x END) AS median, min(mean) AS mean,
         sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS deviation, count(*) AS distinct_values
  FROM ranked GROUP BY feature, raw
),
ramps AS (
  -- Each bin of a number, centred unless it is the only one: then zeros stay zeros.
  SELECT feature, knots.raw, coalesce(lag(stop) OVER (PARTITION BY knots.raw ORDER BY stop), least_x) AS start, stop,
         CASE WHEN bins > 1 THEN -0.5 ELSE 0 END AS low, CASE WHEN bins > 1 THEN 0.5 ELSE 1 END AS high, median
  FROM (SELECT raw, max(x) AS stop FROM ranked GROUP BY raw, bin) AS knots JOIN spreads ON spreads.raw = knots.raw
  UNION ALL
  -- The number itself, in standard deviations, which carries a trend past the last bin.
  SELECT feature, raw, mean - 4 * deviation, mean + 4 * deviation, -4, 4, median FROM spreads
  WHERE bins > 1 AND distinct_values > 2
),
inputs AS (
  SELECT feature, raw, start, stop, low, high,
         CASE WHEN median <= start THEN low WHEN median >= stop THEN high
              ELSE low + (high - low) * ((median - start) / (stop - start)) END AS blank
  FROM ramps WHERE start < stop
  UNION ALL
  -- Each common category, and 0 for all the others.
  SELECT feature, first, id, id, 0, 1, 0 FROM features CROSS JOIN LATERAL generate_series(0, category_count) AS ids (id)
  WHERE fit = 'one_hot'
  UNION ALL
  -- A flag for each feature that was ever missing.
  SELECT DISTINCT f.feature, first, -1, -1, 0, 0, 1 FROM read_cells AS c JOIN features AS f ON f.feature = c.feature WHERE x IS NULL
)
SELECT row_number() OVER (ORDER BY raw, low, high, start) - 1 AS j, feature, raw, start, stop, low, high, blank ${into} FROM inputs
