WITH features AS (
  SELECT f.*, fit
  FROM ${schema}.nn_version_feature AS f JOIN ${schema}.nn_column_kind AS k ON k.kind = f.kind WHERE version = ${version}
),
rough AS (
  SELECT feature, raw, min(bins) AS bins, min(x) AS least_x, min(CASE WHEN past_half >= 0 THEN x END) AS median, min(mean) AS rough_mean,
         sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS rough_deviation, count(*) AS distinct_values
  FROM ${ranked_values} AS ranked GROUP BY feature, raw HAVING count(*) > 1
),
spreads AS (
  ${encode/steady.sql}
),
-- The edges of the bins and the median, each with how far it may move.
marks AS (
  SELECT raw, x, 0 AS is_median,
         ${schema}.nn_clamp(coalesce(x - lag(x) OVER (PARTITION BY raw ORDER BY x), 1e300), 0, coalesce(lead(x) OVER (PARTITION BY raw ORDER BY x) - x, 1e300)) / 2 AS room
  FROM (SELECT raw, max(x) AS x FROM ${ranked_values} AS ranked WHERE raw IN (SELECT raw FROM spreads) GROUP BY raw, bin UNION SELECT raw, least_x FROM spreads) AS edges
  UNION ALL
  SELECT raw, median, 1, deviation / 4 FROM spreads
),
-- Unless many rows share it and it is too short for an account number, a mark gives way to a round number nearby that no row has.
rounded AS (
  SELECT nearby.raw, is_median, CASE WHEN is_shared = 1 THEN nearby.x WHEN taken.x IS NULL THEN round_x ELSE round_x + ${schema}.nn_clamp(unit / 8, 0, 0.5) END AS x
  FROM (
    SELECT *, (floor(x / unit + 1e-6) + 0.5) * unit AS round_x
    FROM (SELECT marks.*, is_shared, power(CAST(10 AS DOUBLE PRECISION), floor(ln(room + 1e-150) / ln(CAST(10 AS DOUBLE PRECISION)) + 1e-6)) AS unit
          FROM marks JOIN ${ranked_values} AS ranked ON ranked.raw = marks.raw AND ranked.x = marks.x) AS measured
  ) AS nearby
  LEFT JOIN (SELECT raw, x FROM ${raw_values} AS v) AS taken ON taken.raw = nearby.raw AND taken.x = round_x
),
ramps AS (
  -- A number's bins together weigh the same however many they are.
  SELECT raw, 'bin' AS role, lag(x) OVER (PARTITION BY raw ORDER BY x) AS start, x AS stop,
         CAST(0 AS DOUBLE PRECISION) AS low, 2.5 / sqrt(CAST(count(*) OVER (PARTITION BY raw) AS DOUBLE PRECISION)) AS high
  FROM rounded WHERE is_median = 0
  UNION ALL
  -- The number itself, which carries a trend past the last bin.
  SELECT raw, 'trend', mean - 4 * deviation, mean + 4 * deviation, -2, 2 FROM spreads WHERE bins > 1 AND distinct_values > 2
  UNION ALL
  ${anomaly/outer_ramps.sql}
),
inputs AS (
  SELECT feature, raw, role, start, stop, low, high,
         CASE WHEN median <= start THEN low WHEN median >= stop THEN high
              ELSE low + (high - low) * ((median - start) / (stop - start)) END AS blank
  FROM (
    SELECT feature, ramps.raw, role, start, stop, low, CASE WHEN bins > 1 THEN high ELSE 1 END AS high, medians.x AS median
    FROM ramps JOIN spreads ON spreads.raw = ramps.raw JOIN rounded AS medians ON medians.raw = ramps.raw AND is_median = 1
    WHERE start < stop
  ) AS numbers
  UNION ALL
  -- Each common category. Those that are not listed are number 0. Among very many, few are common.
  SELECT feature, first, 'category', x, x, 0, 1, 0
  FROM (
    SELECT c.feature, first, x, sum(n) AS n, min(salt) AS salt, row_number() OVER (PARTITION BY c.feature ORDER BY sum(n) DESC, x) AS place
    FROM ${read_cells} AS c JOIN features AS f ON f.feature = c.feature WHERE fit = 'one_hot' AND x IS NOT NULL GROUP BY c.feature, first, x
  ) AS categories, ${budget} AS budget
  WHERE n >= fewest_rows AND place <= most_categories AND (salt IS NULL OR 100 * n >= sampled)
  UNION ALL
  -- A flag for each feature that was ever missing.
  SELECT DISTINCT f.feature, first, 'missing', -1, -1, 0, 0, 1 FROM ${read_cells} AS c JOIN features AS f ON f.feature = c.feature WHERE x IS NULL OR kind = 'text' OR ${task} = 'anomaly'
)
SELECT row_number() OVER (ORDER BY raw, role, start) - 1 AS j, feature, raw, role, start, stop, low, high, blank ${into} FROM inputs
