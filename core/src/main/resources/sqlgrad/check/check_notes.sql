-- Most words are too rare to be in every batch.
SELECT id, id % 3 AS label, string_agg(concat('w', CAST(floor(300 * ${schema}.nn_random(0, concat('word:', id, ':', k))) AS INTEGER)), ' ' ORDER BY k) AS note
FROM generate_series(1, ${rows}) AS notes (id) JOIN generate_series(1, 6) AS words (k) ON k <= 3 + id % 4
GROUP BY id ORDER BY id
