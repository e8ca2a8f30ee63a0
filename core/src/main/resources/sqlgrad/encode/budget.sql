-- More rows bear finer bins and rarer categories. The numbers share 400 inputs, and so do the categories.
SELECT ${schema}.nn_clamp(floor(400e0 / ${schema}.nn_clamp(numbers, 1, 400)), 1, ${schema}.nn_clamp(floor(sqrt(sampled) / 5 + 0.5), 2, 24)) AS bins,
       ${schema}.nn_clamp(floor(400e0 / ${schema}.nn_clamp(categories, 1, 400)), 4, 100) AS most_categories,
       CASE WHEN sampled < 100 THEN 3 ELSE ${schema}.nn_clamp(floor(sampled / 500), 5, sampled) END AS fewest_rows, sampled
FROM (SELECT CAST(max(sampled) AS DOUBLE PRECISION) AS sampled FROM ${profile} AS p) AS sizes,
     (SELECT sum(CASE fit WHEN 'bins' THEN width ELSE 0 END) AS numbers, sum(CASE fit WHEN 'one_hot' THEN width ELSE 0 END) AS categories
      FROM ${schema}.nn_version_feature AS f JOIN ${schema}.nn_column_kind AS k ON k.kind = f.kind WHERE version = ${version}) AS widths
