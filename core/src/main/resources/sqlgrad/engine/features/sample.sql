SELECT *, row_number() OVER (ORDER BY ${schema}.nn_random(0, key)) AS place
FROM ${records}
WHERE key IN (SELECT key FROM ${records} WHERE split = 'train' ORDER BY ${schema}.nn_random(0, key) LIMIT ${rows})
