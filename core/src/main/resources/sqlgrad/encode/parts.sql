-- Each raw number that is read from a single value, with that value's place among a row's cells.
SELECT first + part AS raw, CAST(place AS INTEGER) AS place, kind, CAST(part AS INTEGER) AS part, spelling, categories, folded, salt
FROM (SELECT first, width, kind, spelling, categories, folded, salt, row_number() OVER (ORDER BY first ASC) AS place
      FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('unused', 'vector')) AS features
CROSS JOIN LATERAL generate_series(0, width - 1) AS each_part (part)
