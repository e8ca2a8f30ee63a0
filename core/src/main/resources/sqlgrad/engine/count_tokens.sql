-- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
WITH
  documents AS (SELECT content FROM ${records} WHERE split = 'train'),
  counts AS (
    SELECT min(nn_element) AS token, count(*) AS freq FROM (
      ${tokens}
    ) AS tokens
    GROUP BY nn_element COLLATE "C"
  ),
  ranked AS (SELECT token, freq, 3 + row_number() OVER (ORDER BY freq DESC, token COLLATE "C") AS place FROM counts)
INSERT INTO ${schema}.nn_version_label
SELECT ${version}, 0, '<s>', count(*) FROM documents
UNION ALL
SELECT ${version}, 1, '</s>', count(*) FROM documents
UNION ALL
SELECT ${version}, 2, '<unk>', coalesce(sum(freq), 0) FROM ranked WHERE freq < ${min_count} OR place > ${most}
UNION ALL
SELECT ${version}, 2 + row_number() OVER (ORDER BY token COLLATE "C"), token, freq FROM ranked WHERE freq >= ${min_count} AND place <= ${most};
