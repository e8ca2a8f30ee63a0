${insert}
SELECT ${version}, row_number() OVER (ORDER BY label) - 1, min(answer), count(*)
FROM ${records}
WHERE split = 'train'
GROUP BY label;
