-- The width of the vectors and the largest absolute value that training sees, or what is wrong.
SELECT CASE WHEN missing > 0 THEN ${schema}.nn_fail(concat(${column}, ' is NULL in ', missing, ' of its rows'))
            WHEN shortest <> longest THEN ${schema}.nn_fail(
              concat(${column}, ' holds vectors of unequal length, from ', shortest, ' to ', longest))
            WHEN longest = 0 THEN ${schema}.nn_fail(concat(${column}, ' holds only empty vectors'))
            WHEN longest <> coalesce(${width}, longest) THEN ${schema}.nn_fail(
              concat(${column}, ' holds vectors of length ', longest, ', and the model takes ', ${width}))
            WHEN unsound > 0 THEN ${schema}.nn_fail(
              concat(${column}, ' holds a NULL, NaN or infinite element in ', unsound, ' of its rows'))
       END AS fault,
       longest AS width, coalesce(nullif(largest, 0), 1) AS scale
FROM (
  SELECT count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN magnitude > 1e300 THEN 1 END) AS unsound,
         max(CASE WHEN split = 'train' THEN magnitude END) AS largest
  FROM (
    SELECT split, ${schema}.nn_width(content) AS width,
           ${schema}.nn_magnitude(content, CASE WHEN split = 'train' THEN bound ELSE 1e300 END) AS magnitude
    FROM ${records} AS records, (
      -- It is quicker to see that a vector lies within a bound than to find its largest element.
      SELECT coalesce(max(CASE WHEN magnitude <= 1e300 THEN magnitude END), 0) AS bound
      FROM (SELECT ${schema}.nn_magnitude(content, 0) AS magnitude FROM (${sample}) AS sample) AS magnitudes
    ) AS sampled
    OFFSET 0
  ) AS measured
) AS totals
