-- The statements of SQL scripts. A semicolon in a string, a name or a comment is no lexeme of its own.
SELECT file, number, source,
       regexp_replace(string_agg(lexeme, '' ORDER BY pos) FILTER (lexeme <> ';'), '^[\s\x{FEFF}]+|\s+$', '', 'g') AS text
FROM (
  -- With FILTER, this window would take quadratic time.
  SELECT *, sum((lexeme = ';')::INTEGER) OVER (PARTITION BY file ORDER BY pos) AS number
  FROM (
    SELECT file, source, generate_subscripts(lexemes, 1) AS pos, unnest(lexemes) AS lexeme
    FROM (SELECT file, source, ${schema}.nn_sql_lexemes(replace(content, e'\r\n', e'\n')) AS lexemes FROM (${files}))
  )
)
GROUP BY file, number, source
HAVING len(${schema}.nn_sql_words(text)) > 0
