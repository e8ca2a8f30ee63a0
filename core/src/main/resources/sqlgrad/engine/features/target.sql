SELECT count(DISTINCT label) AS classes, count(*) FILTER (WHERE ${fraction}) = 0 AS whole
FROM (SELECT ${label} AS label FROM ${source} AS source) AS labels
