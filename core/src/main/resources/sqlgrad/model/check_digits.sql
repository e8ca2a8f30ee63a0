SELECT id, id % 10 AS label,
       array_agg(CAST(greatest(0, floor(1280 * draw) - 1024) AS INTEGER) ORDER BY j) AS pixels
FROM (
  SELECT id, j, ${schema}.nn_random(0, 'pixel:' || id || ':' || j) AS draw
  FROM generate_series(1, ${rows}) AS images (id), generate_series(1, 784) AS pixels (j)
) AS draws
GROUP BY id
