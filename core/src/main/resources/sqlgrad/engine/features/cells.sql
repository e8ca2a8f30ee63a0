-- A sample, a cell to a row: as a number and, unless its column holds numbers, as text.
SELECT place, label, feature, part, t, CASE WHEN abs(x) <= 1e150 THEN x WHEN abs(x) < 'Infinity' THEN sign(x) * 1e150 END AS x
FROM (
  SELECT place, label, unnest(${features}) AS feature, unnest(${parts}) AS part,
         unnest(${numbers}) AS x, unnest(${texts}) AS t
  FROM ${sample} AS sample
) AS cells
