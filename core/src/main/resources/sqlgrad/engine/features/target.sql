SELECT count(DISTINCT label) AS classes, count(CASE WHEN ${fraction} THEN 1 END) AS fractions
FROM (SELECT ${label} AS label FROM ${source} AS source) AS labels
