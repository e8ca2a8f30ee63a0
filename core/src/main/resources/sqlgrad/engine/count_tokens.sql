-- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
INSERT INTO ${schema}.nn_version_label
WITH
  documents AS (SELECT content FROM ${records} WHERE split = 'train'),
  counts AS (
    SELECT token, count(*) AS freq,
           count(*) >= ${min_count}
             AND row_number() OVER (ORDER BY count(*) DESC, token COLLATE "C") <= ${most} - 3 AS kept
    FROM (SELECT unnest(content) AS token FROM documents) AS tokens
    GROUP BY token
  )
SELECT ${version}, 0, '<s>', count(*) FROM documents
UNION ALL
SELECT ${version}, 1, '</s>', count(*) FROM documents
UNION ALL
SELECT ${version}, 2, '<unk>', coalesce(sum(freq), 0) FROM counts WHERE NOT kept
UNION ALL
SELECT ${version}, 2 + row_number() OVER (ORDER BY token COLLATE "C"), token, freq FROM counts WHERE kept;
