-- How many cells of each feature have each measure: all `rows`; those that are `missing`, `unseen` or `unreadable`; those in each
-- `range` of a number, in order; and those of each `value` of a category. Digests, and the first letters of a text, share 64 values.
-- A moment's value is its weekday, and it has an `hour` too.
SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, sum(n) AS n
FROM (
  SELECT feature, fault, in_range, in_values, in_day, sum(n) AS n
  FROM (
    SELECT feature, n, coalesce(${encode/fault.sql}, CASE WHEN v IS NULL THEN 'missing' END) AS fault,
           CASE WHEN kind <> 'category' AND v IS NOT NULL THEN coalesce(place, 0) END AS in_range,
           CASE WHEN kind = 'text' AND t IS NOT NULL THEN floor(64 * ${schema}.nn_random(salt, lower(left(t, 3))))
                WHEN kind = 'category' THEN CASE WHEN salt IS NULL THEN nullif(v, 0) ELSE v - 64 * floor(v / 64) END
                WHEN kind = 'moment' AND abs(v) < 1e14 THEN floor(v / 86400) - 7 * floor(v / 604800) END AS in_values,
           CASE WHEN kind = 'moment' AND abs(v) < 1e14 THEN floor(v / 3600) - 24 * floor(v / 86400) END AS in_day
    FROM (
      SELECT c.feature, first, kind, salt, t, x AS v, n
      FROM ${read_cells} AS c LEFT JOIN ${schema}.nn_version_feature AS f ON version = ${version} AND f.feature = c.feature
    ) AS cells
    ${encode/known_keys.sql}
    LEFT JOIN (
      SELECT raw, knot, coalesce(lead(knot) OVER (PARTITION BY raw ORDER BY knot), 1e300) AS next_knot, row_number() OVER (PARTITION BY raw ORDER BY knot) AS place
      FROM (
        SELECT DISTINCT raw, knot
        FROM (
          SELECT raw, start, stop, min(start) OVER (PARTITION BY raw) AS lowest, max(stop) OVER (PARTITION BY raw) AS highest
          FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin'
        ) AS bins CROSS JOIN LATERAL (VALUES (start), (stop), (2 * lowest - highest), (2 * highest - lowest)) AS edges (knot)
      ) AS knots
    ) AS ranges ON raw = first AND v >= knot AND v < next_knot
  ) AS placed
  GROUP BY feature, fault, in_range, in_values, in_day
) AS counted
CROSS JOIN LATERAL (VALUES ('rows', 0), (fault, 0), ('range', in_range), ('value', in_values), ('hour', in_day)) AS measures (measure, bucket)
WHERE measure IS NOT NULL AND bucket IS NOT NULL
GROUP BY feature, measure, bucket
