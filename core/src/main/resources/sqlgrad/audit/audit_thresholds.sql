-- For the version, and for each user with a rate of their own: the score that new shapes pass so seldom that one statement in a hundred is marked.
SELECT rated, min(score) AS threshold
FROM (
  SELECT score, row_number() OVER (ORDER BY score DESC) AS place, count(*) OVER () AS texts FROM (
    ${audit/score.sql}
  ) AS scores
) AS ranked
CROSS JOIN (
  SELECT CAST('' AS VARCHAR) ${binary} AS rated, ${novelty} AS novelty
  UNION ALL SELECT user_digest, novelty FROM ${schema}.nn_version_user WHERE version = ${version} AND novelty IS NOT NULL
) AS rates
WHERE place = 1 OR place * novelty <= ${audit/false_alarms.sql} * (texts + 1)
GROUP BY rated
