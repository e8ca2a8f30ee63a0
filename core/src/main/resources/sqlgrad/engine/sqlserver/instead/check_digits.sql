SELECT id, id % 10 + ${lowest} AS label, ${schema}.nn_array((
  SELECT CONCAT(',', CASE WHEN draw > 0.8 THEN CAST(FLOOR(1280 * draw) AS INT) - 1024 ELSE 0 END) AS c
  FROM generate_series(1, 784) AS pixels (j) CROSS APPLY ${schema}.nn_draw(0, CONCAT('pixel:', id, ':', j))
  ORDER BY j FOR XML PATH(''))) AS pixels
FROM generate_series(1, ${rows}) AS images (id)
