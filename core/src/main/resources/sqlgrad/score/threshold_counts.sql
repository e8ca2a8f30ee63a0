-- A probability is rounded down to two digits, and never past the model's own threshold.
SELECT score, CAST(count(CASE WHEN target = ${positive_id} THEN 1 END) AS DOUBLE PRECISION) AS yes, CAST(count(CASE WHEN target <> ${positive_id} THEN 1 END) AS DOUBLE PRECISION) AS no
FROM (
  SELECT target, CASE WHEN x >= ${threshold} AND ${score/rounded.sql} < ${threshold} THEN ${threshold} ELSE ${score/rounded.sql} END AS score
  FROM (
    SELECT target, 1 / (1 + exp(-${schema}.nn_clamp(CAST(score AS DOUBLE PRECISION), -30, 30))) AS x FROM (
      ${scores}
    ) AS scored OFFSET NULL
  ) AS exact
) AS rounded
GROUP BY score
