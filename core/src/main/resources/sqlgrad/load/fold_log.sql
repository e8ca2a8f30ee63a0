-- A space after # would make it a comment when the text is read again.
WITH folded AS (
  SELECT statement, replace(${schema}.nn_text(tokens, 'sql'), ' # ', ' #') AS text
  FROM (SELECT statement, ${schema}.nn_sql_tokens(statement, FALSE) AS tokens FROM (SELECT DISTINCT cells[1] AS statement FROM ${raw}))
)
SELECT id AS nn_row, cells[2] AS source, TRY_CAST(cells[3] AS TIMESTAMP) AS logged_at,
       nullif(cells[4], '') AS user_name, nullif(cells[5], '') AS database_name, text${calls}
FROM ${raw} JOIN folded ON statement = cells[1]
ORDER BY id
