-- Each step adds columns to rows that have nn_numbers, nn_texts, nn_elements and nn_encoder.
WITH
nn_quick AS (
  SELECT *, ${quick}
  FROM ${rows}
),
-- Few rows have a cell that takes more reading.
nn_read AS (
  SELECT *, CASE WHEN ${needs_reading} THEN ${schema}.nn_raw_numbers(nn_encoder.parts, nn_numbers, nn_texts) END AS nn_slow FROM nn_quick
),
nn_raws AS (
  SELECT *, ${raws}
  FROM nn_read
),
nn_located AS (
  SELECT *, ${cells}
  FROM nn_raws
),
nn_probed AS (
  SELECT *, nn_encoder.entries AS nn_entries, ${probes}
  FROM nn_located
),
nn_gapped AS (
  SELECT *, ${gaps}
  FROM nn_probed
)
SELECT COLUMNS(lambda name: NOT regexp_matches(name, '^nn_([qxcpg][0-9]+|slow|entries|encoder|numbers|texts|elements)$')),
  ${results}
FROM nn_gapped
