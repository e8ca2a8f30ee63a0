-- Who ran which tokens. A shape leaves out what varies with a statement's values: their types and signs, how many there are in a
-- row or rows in a list, and the names that drivers make up. A long statement is scored without them too.
-- Format 1 knew a shape by its tokens alone.
SELECT ${schema}.nn_sha256(outline) ${binary} AS shape, ${schema}.nn_shape(tokens) ${binary} AS token_digest,
       CASE WHEN ${tokenizer} = 'sql' AND ${schema}.nn_width(tokens) > 1000
            THEN ${schema}.nn_tokens(replace(replace(outline, '<num>', '1'), ' </s>', ''), 'sql') ${binary} ELSE tokens END AS tokens,
       who, calls, first_seen, last_seen
FROM (
  SELECT *, CASE WHEN spaced NOT LIKE '% ; %' AND (spaced LIKE ' savepoint %' OR spaced LIKE ' release %' OR spaced LIKE ' rollback to %' OR spaced LIKE ' deallocate %')
                 THEN left(spaced, 9)
                 ELSE replace(replace(replace(replace(spaced, ' - <num>', ' <num>'), ' - <num>', ' <num>'), ' , <num>', ''), ' , ( <num> )', '') END AS outline
  FROM (
    SELECT *, replace(replace(replace(replace(replace(replace(replace(replace(
                concat(' ', ${schema}.nn_spaced(tokens), ' </s>') ${binary},
                ' ; </s>', ' </s>'), ' # ', ' #'), '<str>', '<num>'), '<param>', '<num>'), '<list>', '<num>'),
                ' null ', ' <num> '), ' true ', ' <num> '), ' false ', ' <num> ') AS spaced
    FROM (
      SELECT tokens, who, sum(calls) AS calls, min(first_seen) AS first_seen, max(last_seen) AS last_seen
      FROM (SELECT tokens ${binary} AS tokens, who, calls, first_seen, last_seen FROM ${statements} AS statements) AS texts
      WHERE ${schema}.nn_width(tokens) > 0 GROUP BY tokens, who
    ) AS counted ${engine/fence.sql}
  ) AS folded
) AS outlined
