UPDATE ${schema}.nn_version_input AS i SET typical = means.mean
FROM (
  SELECT j, avg(x) AS mean
  FROM (SELECT generate_subscripts(nn_input, 1) - 1 AS j, unnest(nn_input) AS x FROM (${encoded}) AS encoded) AS cells
  GROUP BY j
) AS means
WHERE i.version = ${version} AND i.j = means.j;
