SELECT COUNT(*) AS texts, COUNT(CASE WHEN CHARINDEX('|' + word + '|', '|' + ${encode/verbs.sql} + '|') > 0 OR t LIKE '%--%' OR t LIKE '%/*%' THEN 1 END) AS statements
FROM (SELECT LOWER(document ${binary}) AS t FROM ${first_rows} AS texts) AS sample
CROSS APPLY (SELECT SUBSTRING(t, PATINDEX('%[a-z]%', t + 'a'), 10) + ' ' AS start) AS starts
CROSS APPLY (SELECT LEFT(start, PATINDEX('%[^a-z]%', start) - 1) AS word) AS words
