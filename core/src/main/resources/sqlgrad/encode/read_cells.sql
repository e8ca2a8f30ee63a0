-- Each distinct cell of the sample as a number, and how many rows have it.
SELECT feature, n, t, ${encode/finite.sql} AS x FROM (
  SELECT c.feature, n, t, CASE WHEN t IS NULL THEN x ELSE
    ${read_text} END AS x
  FROM (SELECT feature, x, min(t) AS t, count(*) AS n FROM ${cells} AS c GROUP BY feature, x, t COLLATE "C") AS c
  -- After an inner join, PostgreSQL's planner would expect too few cells.
  LEFT JOIN ${schema}.nn_version_feature AS f ON version = ${version} AND f.feature = c.feature
  WHERE coalesce(width, 0) <> 0 OFFSET NULL
) AS distinct_cells
