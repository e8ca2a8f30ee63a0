-- The same for each raw number that gets bins. A moment has several.
SELECT feature, raw, x, CAST(sum(n) AS BIGINT) AS n, max(CASE WHEN kind = 'number' AND abs(x) >= 1e7 THEN 1 ELSE 0 END) AS is_long FROM (
  SELECT c.feature, kind, first + part AS raw, n,
         ${raw_part} AS x
  FROM ${read_cells} AS c JOIN (
    SELECT feature, f.kind, first, part
    FROM ${schema}.nn_version_feature AS f JOIN ${schema}.nn_column_kind AS k ON k.kind = f.kind
    CROSS JOIN LATERAL generate_series(0, width - 1) AS each_part (part)
    WHERE version = ${version} AND fit = 'bins'
  ) AS parts ON parts.feature = c.feature
) AS numbers
WHERE x IS NOT NULL
GROUP BY feature, raw, x
