-- Each vector column's widths, its faults, and the largest absolute value that training sees.
SELECT feature, count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
       count(CASE WHEN width IS NOT NULL AND magnitude > 1e300 THEN 1 END) AS unsound,
       coalesce(CASE WHEN ${weights_from} IS NOT NULL THEN ${input_scale} END, nullif(max(CASE WHEN split = 'train' AND magnitude <= 1e300 THEN magnitude END), 0), 1) AS scale
FROM (
  SELECT vectors.feature, split, ${schema}.nn_width(content) AS width,
         ${schema}.nn_magnitude(content, CASE WHEN split = 'train' THEN coalesce(bound, 0) ELSE 1e300 END) AS magnitude
  FROM ${vectors} AS vectors LEFT JOIN ${vector_bounds} AS sampled ON sampled.feature = vectors.feature OFFSET NULL
) AS measured
GROUP BY feature
