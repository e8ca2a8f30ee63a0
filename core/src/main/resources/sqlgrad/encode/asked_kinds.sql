-- Each value of --kind, with the column and the kind that it names, if it does.
SELECT value AS asked, number AS asked_column, asked_kind
FROM ${schema}.nn_version_option AS given LEFT JOIN (
  SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
  FROM ${columns} AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
) AS choices ON lower(value) = spelt
WHERE version = ${version} AND given.name = 'kind' AND place > 0
