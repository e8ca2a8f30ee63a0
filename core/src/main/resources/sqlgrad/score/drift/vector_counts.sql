-- The same for vectors, whose ranges are those of their largest element and of a weighted `sum` of all.
SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, count(*) AS n
FROM (
  SELECT feature, fault, magnitude, CASE WHEN fault IS NULL THEN CAST(${schema}.nn_digest(content) AS DOUBLE PRECISION) / 1024 END AS total
  FROM (
    SELECT *, CASE WHEN content IS NULL THEN 'missing' WHEN ${schema}.nn_width(content) <> width THEN 'unreadable' WHEN magnitude <= 1e300 THEN NULL ELSE 'unreadable' END AS fault
    FROM (
      SELECT vectors.feature, width, content, ${schema}.nn_magnitude(content, 0) AS magnitude
      FROM ${vectors} AS vectors JOIN ${schema}.nn_version_feature AS f ON version = ${version} AND f.feature = vectors.feature OFFSET NULL
    ) AS measured
  ) AS judged OFFSET NULL
) AS summed
CROSS JOIN LATERAL (VALUES
  ('rows', 0), (fault, 0), ('range', CASE WHEN fault IS NULL THEN floor(8 * ln(magnitude + 1e-30)) END), ('sum', floor(8 * sign(total) * ln(1 + abs(total))))
) AS measures (measure, bucket)
WHERE measure IS NOT NULL AND bucket IS NOT NULL
GROUP BY feature, measure, bucket
