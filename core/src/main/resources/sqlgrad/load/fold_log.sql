WITH folded AS (
  SELECT statement, ${schema}.nn_text(tokens, 'sql') AS text
  FROM (SELECT statement, ${schema}.nn_sql_tokens(statement, FALSE) AS tokens FROM (SELECT DISTINCT statement FROM ${raw}))
)
SELECT row_number() OVER (ORDER BY id) AS nn_row, fields[1] AS source, TRY_CAST(fields[2] AS TIMESTAMP) AS logged_at,
       nullif(fields[3], '') AS user_name, nullif(fields[4], '') AS database_name, text
FROM ${raw} JOIN folded USING (statement)
WHERE text <> ''
ORDER BY id
