-- How many cells of each column fit each type, leaving out the marks for a missing value. The columns named
-- for a spelling count the distinct values that show it, and an example is a value that could be either.
SELECT c, coalesce(list(value) FILTER (missing), []) AS marks,
       coalesce(sum(n) FILTER (NOT missing), 0) AS known,
       coalesce(sum(n) FILTER (is_number), 0) AS numbers,
       coalesce(sum(n) FILTER (is_number AND regexp_full_match(value, '[-+]?\d+')), 0) AS bare,
       coalesce(sum(n) FILTER (plain), 0) AS plain,
       count(*) FILTER (is_number AND NOT either_mark AND regexp_matches(value, '^[^.]*\.[^.,]*$|,.*,[^.]*$')) AS point,
       count(*) FILTER (is_number AND NOT either_mark AND regexp_matches(value, '^[^,]*,[^.,]*$|\..*\.[^,]*$')) AS comma,
       min(value) FILTER (is_number AND either_mark) AS number_example,
       min(value) FILTER (is_number AND either_mark AND contains(value, ',')) AS comma_example,
       coalesce(sum(n) FILTER (iso), 0) AS iso,
       coalesce(sum(n) FILTER (iso OR coalesce(day_first, month_first) IS NOT NULL), 0) AS moments,
       count(day_first) FILTER (month_first IS NULL) AS dmy,
       count(month_first) FILTER (day_first IS NULL) AS mdy,
       min(value) FILTER (day_first <> month_first) AS date_example,
       -- What would be the day hardly changes, while what would be the year runs through a month.
       CASE WHEN bool_and(regexp_matches(value, '^\d\d[-/.](0\d|1[0-2])[-/.]([0-2]\d|3[01])( |$)')) FILTER (dated)
                 AND count(DISTINCT value[7:8]) FILTER (dated) > greatest(12, 2 * count(DISTINCT value[:2]) FILTER (dated))
            THEN min(value) FILTER (dated) END AS year_first_example,
       coalesce(bool_or(contains(value, ':')), FALSE) AS timed,
       coalesce(bool_or(iso AND regexp_matches(value, ':\d\d(\.\d+)? ?([A-Za-z].*|[-+]\d\d(:?\d\d)?)$')), FALSE) AS zoned,
       coalesce(sum(n) FILTER (CASE WHEN value LIKE '[%]' THEN TRY_CAST(value AS DOUBLE[]) END IS NOT NULL), 0) AS vectors
FROM (
  SELECT *,
         CASE WHEN plain THEN TRUE
              WHEN regexp_full_match(value, '[^A-Za-z]*\d[^A-Za-z]*([eE][-+]?\d+)?') THEN regexp_full_match(${numeral}, ${plain_numeral})
              ELSE FALSE END AS is_number,
         regexp_full_match(value, ${either_mark}) AS either_mark,
         CASE WHEN dated THEN ${iso} END IS NOT NULL AS iso,
         CASE WHEN dated AND NOT iso THEN ${day_first} END AS day_first,
         CASE WHEN dated AND NOT iso THEN ${month_first} END AS month_first
  FROM (
    SELECT c, value, n, ${load/csv_missing.sql} AS missing, regexp_full_match(value, ${plain_numeral}) AS plain,
           regexp_matches(value, '^\w+[-/. ]+\w+[-/., ]+\d') AS dated
    FROM (SELECT c, value, count(*) AS n FROM (SELECT generate_subscripts(cells, 1) AS c, trim(unnest(cells)) AS value FROM ${cells}) GROUP BY ALL)
  )
)
GROUP BY c
ORDER BY c
