INSERT INTO ${schema}.nn_version_input
WITH
  features AS (SELECT * FROM ${schema}.nn_version_feature WHERE version = ${version}),
  counted AS (
    SELECT feature, first + part AS raw, x, count(*) AS n
    FROM ${cells} JOIN features USING (feature)
    WHERE kind IN ('number', 'moment') AND x IS NOT NULL
    GROUP BY feature, first + part, x
  ),
  -- A value weighs the root of its count, so that a spike at zero does not take all the bins.
  ranked AS (
    SELECT *, ceil(${bins} * sum(root) OVER upwards / sum(root) OVER whole) AS bin,
           2 * sum(n) OVER upwards >= sum(n) OVER whole AS upper_half,
           sum(n * x) OVER whole / sum(n) OVER whole AS mean
    FROM (SELECT *, floor(100 * sqrt(CAST(n AS DOUBLE PRECISION))) AS root FROM counted) AS weighed
    WINDOW whole AS (PARTITION BY raw), upwards AS (PARTITION BY raw ORDER BY x)
  ),
  spreads AS (
    SELECT feature, raw, min(x) AS least_x, min(x) FILTER (WHERE upper_half) AS median, min(mean) AS mean,
           sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS deviation, count(*) AS distinct_values
    FROM ranked GROUP BY feature, raw
  ),
  ramps AS (
    -- Each bin of a number, centred unless it is the only one: then zeros stay zeros.
    SELECT feature, raw, coalesce(lag(stop) OVER (PARTITION BY raw ORDER BY stop), least_x) AS start, stop,
           CASE WHEN ${bins} > 1 THEN -0.5 ELSE 0 END AS low, CASE WHEN ${bins} > 1 THEN 0.5 ELSE 1 END AS high, median
    FROM (SELECT raw, max(x) AS stop FROM ranked GROUP BY raw, bin) AS knots JOIN spreads USING (raw)
    UNION ALL
    -- The number itself, in standard deviations, which carries a trend past the last bin.
    SELECT feature, raw, mean - 4 * deviation, mean + 4 * deviation, -4, 4, median
    FROM spreads WHERE ${bins} > 1 AND distinct_values > 2
  ),
  inputs AS (
    SELECT feature, raw, start, stop, low, high,
           low + (high - low) * least(1, greatest(0, (median - start) / (stop - start))) AS blank
    FROM ramps WHERE start < stop
    UNION ALL
    -- Each common category, and 0 for all the others.
    SELECT feature, first, id, id, 0, 1, 0
    FROM features, generate_series(0, coalesce(array_length(categories, 1), 0)) AS ids (id) WHERE kind = 'category'
    UNION ALL
    -- A flag for each feature that was ever missing.
    SELECT DISTINCT feature, first, -1, -1, 0, 0, 1
    FROM ${cells} JOIN features USING (feature)
    WHERE CASE kind WHEN 'category' THEN t IS NULL WHEN 'unused' THEN FALSE ELSE x IS NULL END
  )
SELECT ${version}, row_number() OVER (ORDER BY raw, low, high, start) - 1, feature, raw, start, stop, low, high, blank, 0
FROM inputs;
