-- What the distinct values of each column look like, leaving out the marks for a missing one.
SELECT c, count(*) FILTER (NOT missing) AS known,
       coalesce(list(value) FILTER (missing), []) AS marks,
       coalesce(bool_and(regexp_full_match(value, '[-+]?\d+')) FILTER (NOT missing), FALSE) AS bare,
       coalesce(bool_and(with_point) FILTER (NOT missing), FALSE) AS with_point,
       coalesce(bool_and(with_comma) FILTER (NOT missing), FALSE) AS with_comma,
       min(value) FILTER (NOT missing AND contains(value, ',')) AS comma_example,
       coalesce(bool_and(regexp_full_match(value, '\d{4}-\d\d?-\d\d?([ T].*)?') AND TRY_CAST(value AS TIMESTAMPTZ) IS NOT NULL)
                FILTER (NOT missing), FALSE) AS iso,
       coalesce(bool_and(CASE WHEN dated THEN try_strptime(value, ${day_first}) END IS NOT NULL) FILTER (NOT missing), FALSE) AS day_first,
       coalesce(bool_and(CASE WHEN dated THEN try_strptime(value, ${month_first}) END IS NOT NULL) FILTER (NOT missing), FALSE) AS month_first,
       min(value) FILTER (CASE WHEN dated THEN try_strptime(value, ${day_first}) <> try_strptime(value, ${month_first}) END) AS date_example,
       coalesce(bool_or(contains(value, ':')), FALSE) AS timed,
       coalesce(bool_or(regexp_matches(value, ':\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)$')), FALSE) AS zoned,
       coalesce(bool_and(value LIKE '[%]' AND TRY_CAST(value AS DOUBLE[]) IS NOT NULL) FILTER (NOT missing), FALSE) AS vector
FROM (
  SELECT *,
         regexp_full_match(digits, '(?i)[-+]?(((0|[1-9]\d{0,17}|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?)') AS with_point,
         regexp_full_match(digits, '(?i)[-+]?(((0|[1-9]\d{0,17}|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[-+]?\d+)?|inf(inity)?)') AS with_comma,
         regexp_matches(value, '^\w+[-/. ]+\w+[-/., ]+\d\d') AS dated
  FROM (
    SELECT c, value, ${digits} AS digits,
           ${missing} AS missing
    FROM (SELECT DISTINCT generate_subscripts(cells, 1) AS c, trim(unnest(cells)) AS value FROM ${cells})
  )
)
GROUP BY c
ORDER BY c
