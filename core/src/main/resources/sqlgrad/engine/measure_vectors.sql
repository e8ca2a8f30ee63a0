-- The width of the vectors and the largest absolute value that training sees, or what is wrong.
WITH sampled AS (
  -- It is quicker to see that a vector lies within a bound than to find its largest element.
  SELECT coalesce(nullif(max(${schema}.nn_magnitude(content, 0)), 'NaN'), 0) AS bound
  FROM (SELECT content FROM ${records} AS records WHERE split = 'train' LIMIT 100) AS first_rows
)
SELECT CASE WHEN missing > 0 THEN ${schema}.nn_fail(${column} || ' is NULL in ' || missing || ' of its rows')
            WHEN shortest <> longest THEN ${schema}.nn_fail(
              ${column} || ' holds vectors of unequal length, from ' || shortest || ' to ' || longest)
            WHEN longest = 0 THEN ${schema}.nn_fail(${column} || ' holds only empty vectors')
            WHEN longest <> coalesce(${width}, longest) THEN ${schema}.nn_fail(
              ${column} || ' holds vectors of length ' || longest || ', and the model takes ' || ${width})
            WHEN unsound > 0 THEN ${schema}.nn_fail(
              ${column} || ' holds a NULL, NaN or infinite element in ' || unsound || ' of its rows')
       END AS fault,
       longest AS width, coalesce(nullif(largest, 0), 1) AS scale
FROM (
  SELECT count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(*) FILTER (WHERE magnitude = 'NaN') AS unsound,
         max(magnitude) FILTER (WHERE split = 'train') AS largest
  FROM (
    SELECT split, ${schema}.nn_width(content) AS width,
           ${schema}.nn_magnitude(content, CASE WHEN split = 'train' THEN (SELECT bound FROM sampled) ELSE 1e300 END) AS magnitude
    FROM ${records} AS records
    OFFSET 0
  ) AS measured
) AS totals
