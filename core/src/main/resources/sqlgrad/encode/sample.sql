SELECT records.*, place FROM ${records} AS records JOIN (
  SELECT key AS chosen, row_number() OVER (ORDER BY sample_draw) AS place
  FROM (SELECT key, ${schema}.nn_random(0, key) AS sample_draw FROM ${records} AS records WHERE split = 'train' ORDER BY sample_draw LIMIT 20000) AS drawn
) AS placed ON chosen = key
WHERE place <= ${encode/sample_size.sql}
