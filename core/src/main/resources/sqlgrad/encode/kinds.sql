-- What to make of each column. One that was asked for is used even if it looks like an identifier.
WITH counted AS (
  SELECT p.*, name, type, is_key, usable + skipped AS total, nullif(f.kind, 'pending') AS asked, f.spelling AS file_spelling,
         concat('_', replace(replace(replace(lower(name), ' ', '_'), '.', '_'), '-', '_')) AS snake_name,
         CASE WHEN ${encode/recurs.sql} THEN 1 ELSE 0 END AS recurs, ${encode/salt.sql} AS new_salt,
         -- A stray word, or one value in twenty, may be of another kind.
         ${schema}.nn_clamp(known - marks - ${schema}.nn_clamp((known - marks) / 20e0, 1, known), 1, known + 1) AS most,
         CASE WHEN f.spelling IS NOT NULL OR day_first <> 0 OR either_order = 0 THEN dates ELSE 0 END AS moments
  FROM ${profile} AS p JOIN ${columns} AS c ON number = p.feature CROSS JOIN ${row_counts} AS counts
  JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = p.feature
),
typed AS (
  SELECT *, CASE
    WHEN asked = 'number' AND durations > numbers THEN 'duration'
    WHEN asked IS NOT NULL THEN asked
    WHEN type = 'number' AND is_named_key = 1 AND fractions = 0 AND distinct_values > 2 AND (2 * distinct_values <= sampled OR recurs = 1) THEN 'category'
    WHEN type IN ('number', 'boolean') THEN 'number'
    WHEN type = 'moment' OR (distinct_values > 3 AND moments >= most) THEN 'moment'
    WHEN (distinct_values > 3 OR type = 'other') AND durations >= most THEN 'duration'
    WHEN yes_or_no = 1 OR (distinct_values > 3 AND codes = 0 AND numbers >= most) THEN 'number'
    -- So are many numbers among which a few words recur.
    WHEN codes = 0 AND 2 * numbers > known AND distinct_numbers > 20 * (distinct_values - distinct_numbers) THEN 'number'
    WHEN ${complete} = TRUE AND is_prose = 1 AND (distinct_values > 100 OR 2 * distinct_values > known) THEN 'text'
    ELSE 'category' END AS guess
  FROM (SELECT *, CASE WHEN type = 'boolean' OR (truths = known - marks AND truth_span = 1 AND letters <= 2) THEN 1 ELSE 0 END AS yes_or_no,
               CASE WHEN words >= 3 OR unspaced >= 6 THEN 1 ELSE 0 END AS is_prose,
               CASE WHEN right(snake_name, 3) = '_id' OR right(snake_name, 4) = '_key' OR right(snake_name, 5) IN ('_uuid', '_guid')
                      OR (right(name, 2) ${binary} IN ('Id', 'ID') AND ascii(right(name, 3)) BETWEEN 97 AND 122) THEN 1 ELSE 0 END AS is_named_key
        FROM counted) AS flagged
),
judged AS (
  SELECT *, CASE
    WHEN known = 0 THEN 'always missing'
    WHEN readable = 0 THEN concat('no value reads as a ', CASE guess WHEN 'moment' THEN 'date, or none shows its order' ELSE guess END)
    WHEN distinct_values = 1 AND known = sampled THEN 'constant'
    WHEN ${encode/are_named.sql} OR asked IS NOT NULL OR guess = 'text' OR 2 * distinct_values <= sampled OR recurs = 1 THEN NULL
    WHEN guess = 'category' THEN CASE WHEN is_prose = 1 THEN concat('free text, which ', ${engine}, ' does not learn from') ELSE 'identifier' END
    WHEN guess <> 'number' OR fractions > 0 THEN NULL
    WHEN is_named_key = 1 THEN 'identifier'
    WHEN distinct_values < sampled THEN NULL
    -- A counter has few gaps, and starts at 1 or at a number that dwarfs it. The sample may have missed its start.
    WHEN is_key = TRUE OR (span < 2 * total AND (lowest BETWEEN 0 AND 8e0 * total / sampled OR (lowest >= 10000 AND lowest > 4 * span))) THEN 'identifier'
  END AS objection
  FROM (SELECT *, CASE WHEN guess IN ('category', 'text') THEN known WHEN guess = 'duration' THEN durations
                       WHEN guess = 'moment' AND type <> 'moment' THEN moments
                       WHEN yes_or_no = 1 THEN truths ELSE numbers END AS readable,
               CASE WHEN guess = 'text' OR (guess = 'category' AND (distinct_values > 100 OR addresses > 0 OR snake_name LIKE '%address%'
                                                                    OR snake_name LIKE '%street%')) THEN 1 ELSE 0 END AS is_digested
        FROM typed) AS measured
),
decided AS (
  SELECT feature AS decided_feature, CASE WHEN objection IS NULL THEN guess ELSE 'unused' END AS new_kind, coalesce(objection, concat(
    CASE WHEN guess = 'category' THEN concat(distinct_values, ' values, the rare ones pooled', CASE is_digested WHEN 1 THEN '; kept as digests' END)
         WHEN guess = 'text' THEN 'embeddings of its words and their parts'
         WHEN guess = 'moment' THEN 'trend, season, weekday and time of day'
         WHEN guess = 'duration' THEN 'seconds, binned by quantile'
         WHEN distinct_values <= 2 OR yes_or_no = 1 THEN 'two values'
         WHEN type = 'text' THEN 'text that reads as numbers'
         ELSE 'binned by quantile' END,
    CASE WHEN readable < sampled THEN concat('; ', ${schema}.nn_formatted(${schema}.nn_clamp(100e0 * (sampled - readable) / sampled, 1, 100), 0), '% missing, flagged') END)) AS new_reason,
    CASE WHEN guess = 'moment' THEN coalesce(file_spelling, CASE WHEN day_first < 0 THEN 'mdy' WHEN year_last > 0 THEN 'dmy' END)
         WHEN guess <> 'number' THEN NULL
         WHEN yes_or_no = 1 OR (lowest = 0 AND span = 1 AND fractions = 0) THEN 'boolean'
         ELSE coalesce(file_spelling, CASE WHEN commas > 0 THEN 'comma' END) END AS new_spelling,
    CASE is_digested WHEN 1 THEN new_salt END AS new_salt
  FROM judged
)
UPDATE ${schema}.nn_version_feature SET kind = new_kind, reason = new_reason, spelling = new_spelling, salt = new_salt, width = coalesce(parts, 0)
FROM decided LEFT JOIN (SELECT kind AS encoded_kind, parts FROM ${schema}.nn_column_kind) AS kinds ON encoded_kind = new_kind ${binary}
WHERE version = ${version} AND feature = decided_feature;
