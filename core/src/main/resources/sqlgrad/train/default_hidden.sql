INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT ${version}, 'hidden', place, CAST(units AS VARCHAR)
FROM (
  ${train/input_kind.sql}
) AS facts
CROSS JOIN LATERAL (VALUES
  (0, NULL),
  (1, CASE WHEN ${encoding} = 'sequence' THEN 4 * ${option_embedding}
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 100) THEN 128 ELSE 64 END),
  (2, CASE WHEN input_kind = 'wide' AND input_width > 100 THEN 64 WHEN input_kind <> 'text' THEN 32 END)
) AS sizes (place, units)
WHERE (place = 0 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'hidden');
