-- The width of the vectors and the largest absolute value that training sees, or what is wrong.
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
    SELECT split, array_length(content, 1) AS width, ${schema}.nn_magnitude(content) AS magnitude
    FROM ${records} AS records
  ) AS measured
) AS totals
