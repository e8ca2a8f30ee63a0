-- In each batch of 64, another third of the pixels is blank, which an engine may skip.
SELECT id, id % 10 + ${lowest} AS label,
       array_agg(CAST(greatest(0, floor(1280 * draw) - 1024) AS INTEGER) ORDER BY j) AS pixels
FROM (
  SELECT id, j, ${schema}.nn_random(0, 'pixel:' || id || ':' || j) * least(1, (j + (id - 1) - (id - 1) % 64) % 3) AS draw
  FROM generate_series(1, ${rows}) AS images (id), generate_series(1, 784) AS pixels (j)
) AS draws
GROUP BY id
