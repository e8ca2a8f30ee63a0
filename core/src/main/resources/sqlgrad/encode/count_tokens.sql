-- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
-- Unless --min-count is given, only the commonest 4,000 are kept, and only words that three documents have.
WITH documents AS (SELECT key, content FROM ${records} AS records WHERE split = 'train'),
counts AS (
  SELECT min(nn_element) AS token, count(*) AS freq, count(DISTINCT CASE WHEN ${tokenizer} = 'word' THEN key END) AS holders FROM (
    ${tokens}
  ) AS tokens GROUP BY nn_element COLLATE "C"
),
judged AS (
  SELECT token, freq, CASE WHEN freq >= coalesce(${option_min_count}, CAST(value AS INTEGER))
                            AND (${option_min_count} IS NOT NULL OR (
                              3 + row_number() OVER (ORDER BY freq DESC, token COLLATE "C") <= 4000
                              AND (${tokenizer} <> 'word' OR holders >= 3 OR holders = (SELECT count(*) FROM documents))))
                           THEN 1 ELSE 0 END AS kept
  FROM counts, (${encode/min_count.sql}) AS usual
)
INSERT INTO ${schema}.nn_version_label (version, id, label, freq)
SELECT ${version}, 0, '<s>', count(*) FROM documents
UNION ALL SELECT ${version}, 1, '</s>', count(*) FROM documents
UNION ALL SELECT ${version}, 2, '<unk>', coalesce(sum(freq), 0) FROM judged WHERE kept = 0
UNION ALL SELECT ${version}, 2 + row_number() OVER (ORDER BY token COLLATE "C"), token, freq FROM judged WHERE kept = 1;
