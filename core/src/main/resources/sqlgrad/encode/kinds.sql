-- What to make of each column. One that was asked for is used even if it looks like an identifier.
WITH typed AS (
  SELECT p.*, name, type, is_key, usable + skipped AS total,
         concat('_', replace(replace(replace(lower(name), ' ', '_'), '.', '_'), '-', '_')) AS snake_name,
         CASE WHEN type IN ('number', 'boolean') THEN 'number'
              WHEN type = 'moment' THEN 'moment'
              WHEN distinct_values > 3 AND codes = 0 AND 20 * numbers >= 19 * (known - marks) THEN 'number'
              ELSE 'category' END AS guess
  FROM ${profile} AS p JOIN ${columns} AS c ON number = feature CROSS JOIN ${row_counts} AS counts
),
judged AS (
  SELECT *, sampled - CASE guess WHEN 'category' THEN known ELSE numbers END AS missing, CASE
    WHEN known = 0 THEN 'always missing'
    WHEN distinct_values = 1 AND known = sampled THEN 'constant'
    WHEN ${encode/are_named.sql} OR 2 * distinct_values <= sampled THEN NULL
    WHEN guess = 'category' THEN CASE WHEN words >= 3 THEN 'free text' ELSE 'identifier' END
    WHEN guess <> 'number' OR fractions > 0 THEN NULL
    WHEN right(snake_name, 3) = '_id' OR right(snake_name, 4) = '_key' OR right(snake_name, 5) IN ('_uuid', '_guid')
         OR (right(name, 2) ${binary} IN ('Id', 'ID') AND ascii(right(name, 3)) BETWEEN 97 AND 122) THEN 'identifier'
    WHEN distinct_values = sampled AND (is_key = TRUE OR span < 2 * total) THEN 'identifier'
  END AS objection
  FROM typed
),
decided AS (
  SELECT feature AS decided_feature, CASE WHEN objection IS NULL THEN guess ELSE 'unused' END AS new_kind, coalesce(objection, concat(
    CASE WHEN guess = 'category' THEN concat(distinct_values, ' values, the rare ones pooled')
         WHEN guess = 'moment' THEN 'trend, season, weekday and time of day'
         WHEN type = 'text' THEN 'text that reads as numbers'
         WHEN distinct_values <= 2 THEN 'two values'
         ELSE 'binned by quantile' END,
    CASE WHEN missing > 0 THEN concat('; ', ${schema}.nn_formatted(${schema}.nn_clamp(100e0 * missing / sampled, 1, 100), 0), '% missing, flagged') END)) AS new_reason
  FROM judged
)
UPDATE ${schema}.nn_version_feature SET kind = new_kind, reason = new_reason, width = coalesce(parts, 0)
FROM decided LEFT JOIN (SELECT kind AS encoded_kind, parts FROM ${schema}.nn_column_kind) AS kinds ON encoded_kind = new_kind ${binary}
WHERE version = ${version} AND feature = decided_feature;
