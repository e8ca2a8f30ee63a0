-- The shares after the inputs' are those of the sum of the pieces' vectors. Each piece takes what it added to that
-- sum, and passes it on to the words that it came from.
WITH
  all_shares AS MATERIALIZED (SELECT nn_row, nn_prediction, nn_j, nn_element FROM (
    ${all_shares}
  ) AS spread),
  words AS (
    SELECT nn_row, column_name, salt, generate_subscripts(words, 1) AS pos, unnest(words) AS word
    FROM (
      SELECT nn_row, column_name, salt, ${schema}.nn_words((${texts})[place]) AS words
      FROM (${chosen}) AS chosen, (${encode/parts.sql}) AS f JOIN (SELECT first AS raw, column_name FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind = 'text') AS named USING (raw)
    ) AS cut
  ),
  uses AS MATERIALIZED (
    SELECT nn_row, column_name, word, entry % 100000 AS id
    FROM (
      SELECT nn_row, column_name, salt, word, unnest(${schema}.nn_word_pieces(word, next_word) || ARRAY[last_word || ' ' || word]) AS piece
      FROM (SELECT *, lag(word) OVER in_order AS last_word, lead(word) OVER in_order AS next_word FROM words WINDOW in_order AS (PARTITION BY nn_row, column_name ORDER BY pos)) AS beside
    ) AS cut
    JOIN (SELECT unnest(pieces) AS entry FROM ${schema}.nn_version_feature WHERE version = ${version}) AS vocabulary
      ON entry - entry % 100000 = 100000 * ${schema}.nn_probe(0, 0, ${schema}.nn_salted(salt, piece), NULL) AND piece IS NOT NULL
  ),
  terms AS (
    SELECT nn_row, id, uses, (SELECT count(*) FROM ${schema}.nn_version_input WHERE version = ${version}) + generate_subscripts(elements, 1) - 1 AS nn_j, CAST(unnest(elements) AS DOUBLE PRECISION) AS term
    FROM (SELECT nn_row, id, count(*) AS uses FROM uses GROUP BY nn_row, id) AS counted
    JOIN ${schema}.nn_version_tensor ON version = ${version} AND slot = 'value' AND layer = 0 AND parameter = 'embedding' AND i = id
  ),
  piece_shares AS (
    SELECT nn_row, nn_prediction, id, sum(nn_element * fraction / uses) AS share
    FROM (SELECT *, term / nullif(sum(term) OVER (PARTITION BY nn_row, nn_j), 0) AS fraction FROM terms) AS fractions JOIN all_shares USING (nn_row, nn_j)
    GROUP BY nn_row, nn_prediction, id
  )
SELECT * FROM (
  ${score/contributions.sql}
) AS of_inputs
UNION ALL
SELECT nn_row, nn_prediction, column_name, word, coalesce(${target_scale}, 1) * coalesce(sum(share), 0)
FROM uses JOIN piece_shares USING (nn_row, id)
GROUP BY nn_row, nn_prediction, column_name, word
