SELECT *
FROM (
  SELECT file, generate_subscripts(lines, 1) AS number, source, unnest(lines) AS text
  FROM (SELECT file, source, string_split_regex(ltrim(content, chr(65279)), '\r\n?|\n') AS lines FROM (${files}))
)
WHERE regexp_matches(text, '\S')
