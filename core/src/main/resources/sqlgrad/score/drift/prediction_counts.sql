SELECT best, score, 0, count(*)
FROM (
  SELECT best, ${score/rounded.sql} AS score
  FROM (SELECT ${schema}.nn_best(nn_outputs) AS best, CAST(${watched_output} AS DOUBLE PRECISION) AS x FROM ${answered} OFFSET NULL) AS exact
) AS rounded
GROUP BY best, score
