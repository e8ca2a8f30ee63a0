-- A missing number is read as the median, so the ramps show where that is. The commonest category counts
-- from 1; 0 stands for any other, and -1 for none.
SELECT column_name AS "column", kind, spelling, width, categories, lowest, highest, coalesce(median, lowest) AS median,
       (SELECT start FROM ${schema}.nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature AND role IN ('category', 'missing')
          AND categories IS NOT NULL ORDER BY typical - low DESC, j LIMIT 1) AS commonest
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_feature AS f ON f.version = n.version
LEFT JOIN (
  SELECT version, raw, min(start) AS lowest, max(stop) AS highest,
         max(CASE WHEN blank > low THEN start + (stop - start) * (blank - low) / (high - low) END) AS median
  FROM ${schema}.nn_version_input WHERE role = 'bin' GROUP BY version, raw
) AS bins ON bins.version = f.version AND raw = first
WHERE model = ${model} AND kind <> 'unused'
ORDER BY feature
