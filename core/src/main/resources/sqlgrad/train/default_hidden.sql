INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT ${version}, 'hidden', place, CAST(units AS VARCHAR)
FROM (
  ${train/input_kind.sql}
) AS facts
CROSS JOIN (SELECT count(*) AS classes FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
CROSS JOIN LATERAL (VALUES
  (0, NULL),
  (1, CASE WHEN ${encoding} = 'sequence' THEN 4 * ${option_embedding}
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 100) THEN 128
           WHEN input_kind = 'wide' THEN 64
           -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
           WHEN NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('text', 'unused')) THEN NULL
           WHEN classes > 10 THEN 128 WHEN classes > 2 THEN 64 ELSE 32 END),
  (2, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 100 THEN 64 ELSE 32 END
           WHEN input_kind = 'table' AND classes <= 2 AND coalesce(pieces, 0) = 0 THEN 16 END)
) AS sizes (place, units)
WHERE (place = 0 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'hidden');
