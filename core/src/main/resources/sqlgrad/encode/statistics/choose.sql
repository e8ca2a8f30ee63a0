-- A statistic must be sure to help, and tell more values apart than the column's other inputs do. A column of digests
-- always keeps one, by which its values are known. Small tables gain from more pairs, which cost little there.
WITH candidates AS (
  SELECT * FROM ${strengths_of_singles} AS s UNION ALL SELECT * FROM ${strengths_of_pairs} AS s
),
ranked AS (
  SELECT *, row_number() OVER (PARTITION BY CASE WHEN other_raw IS NULL THEN raw END ORDER BY z DESC, statistic) AS place,
         max(CASE WHEN salt IS NULL AND other_raw IS NULL THEN cells END) OVER (PARTITION BY raw) AS plain_cells
  FROM candidates
),
chosen AS (
  SELECT *, row_number() OVER (ORDER BY z DESC, raw, coalesce(other_raw, 0), ranked.statistic) AS number
  FROM ranked LEFT JOIN (SELECT raw AS read_raw, count(*) AS inputs FROM ${schema}.nn_version_input WHERE version = ${version} GROUP BY raw) AS plain ON read_raw = raw
  WHERE deviation > 1e-3 AND (
    (is_digest = 1 AND place = 1)
    OR (z > 3.5 AND other_raw IS NOT NULL AND place <= CASE WHEN ${examples} < 10000 THEN 24 ELSE 8 END)
    OR (z > 3.5 AND other_raw IS NULL AND cells > CASE WHEN salt IS NULL THEN coalesce(inputs, 0) ELSE plain_cells END))
)
INSERT INTO ${schema}.nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role, statistic, other_raw, outcome, salt)
SELECT ${version}, (SELECT count(*) FROM ${schema}.nn_version_input WHERE version = ${version}) + number - 1, feature, raw,
       -8 * deviation, 8 * deviation, -2, 2, 0, 0, 'statistic', number, other_raw, outcome, salt
FROM chosen WHERE number <= 250;
