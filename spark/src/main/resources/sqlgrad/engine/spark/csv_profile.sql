-- The narrowest type that fits each column's values. LOCAL is a number or a date that could be misread.
SELECT CASE bit_or(form)
         WHEN 1 THEN 'BIGINT' WHEN 2 THEN 'DOUBLE' WHEN 3 THEN 'DOUBLE'
         WHEN 8 THEN 'DATE' WHEN 16 THEN 'TIMESTAMP' WHEN 24 THEN 'TIMESTAMP' WHEN 64 THEN 'VECTOR'
         ELSE if(bit_or(form) IN (4, 5, 6, 7, 32), 'LOCAL', 'STRING') END AS kind,
       collect_set(if(form = 0, value, NULL)) AS marks, min(if(form IN (4, 32), value, NULL)) AS example
FROM (
  SELECT c, value, CASE
    WHEN value IS NULL OR ${missing} THEN 0
    WHEN value RLIKE '^[-+]?(0|[1-9]\d{0,17})\z' THEN 1
    WHEN value RLIKE '^(?i)[-+]?(((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?)\z' THEN 2
    WHEN value RLIKE '^\d{4}-\d\d?-\d\d?\z' AND try_cast(value AS DATE) IS NOT NULL THEN 8
    WHEN value RLIKE '^\d{4}-\d\d?-\d\d?[ T]' AND try_cast(value AS TIMESTAMP) IS NOT NULL THEN 16
    WHEN value RLIKE '^(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d\d?, \d{4})( \d\d?:.*)?\z' THEN 32
    WHEN value RLIKE '^(?!0\d)[-+(]?[$€£]? ?\d[\d., ]* ?[%€)]?\z' AND NOT value RLIKE '^(\d+|\d+(\.\d+){2,})\z' THEN 4
    WHEN value RLIKE '^\[[-+\d.,eE ]*]\z' THEN 64
    ELSE 128 END AS form
  FROM (SELECT posexplode(array(${cells})) AS (c, value) FROM ${table})
)
GROUP BY c
ORDER BY c
