WITH
  runs AS MATERIALIZED (
    ${all_runs}
  ),
  shapes AS MATERIALIZED (
    ${all_shapes}
  ),
  scores AS MATERIALIZED (
    ${audit/score.sql}
  ),
  known AS (SELECT shape FROM ${schema}.nn_version_shape WHERE version = ${version}),
  accepted AS (SELECT shape FROM ${schema}.nn_accepted WHERE model = ${model}),
  known_users AS (SELECT * FROM ${schema}.nn_version_user WHERE version = ${version}),
  -- A shape is held to the strictest threshold among its users. With 0, any new shape is marked.
  standing AS (
    SELECT shape, max(is_known) AS is_known, max(is_accepted) AS is_accepted, min(threshold) AS threshold, min(stranger) AS stranger
    FROM (
      SELECT shape,
             CASE WHEN shape IN (SELECT shape FROM known) OR token_digest IN (SELECT shape FROM known) THEN 1 ELSE 0 END AS is_known,
             CASE WHEN shape IN (SELECT shape FROM accepted) OR token_digest IN (SELECT shape FROM accepted) THEN 1 ELSE 0 END AS is_accepted,
             CASE WHEN coalesce(novelty, ${novelty}) <= ${audit/false_alarms.sql} THEN 0 ELSE coalesce(threshold, ${audit_threshold}, 0) END AS threshold,
             CASE WHEN user_digest IS NULL AND known_count > 0
                   AND ${audit/accepted_user.sql} NOT IN (SELECT shape FROM accepted) THEN who END AS stranger
      FROM runs CROSS JOIN (SELECT count(*) AS known_count FROM known_users) AS counted
      LEFT JOIN known_users ON user_digest = ${schema}.nn_sha256(who)
    ) AS by_user
    GROUP BY shape
  ),
  -- In a new shape these count only for a user who seldom turns to another table.
  first_accesses AS (
    SELECT accesses.shape, concat('user ', who, ' never ran ', upper(kind), CASE WHEN relation <> '' THEN concat(' on ', relation) END) AS first_access,
           row_number() OVER (PARTITION BY accesses.shape ORDER BY who, CASE WHEN relation <> '' THEN 0 ELSE 1 END, kind, relation) AS turn
    FROM (
      ${audit/accesses.sql}
      WHERE ${audit/accepted_user.sql} NOT IN (SELECT shape FROM accepted)
    ) AS accesses
    JOIN standing ON standing.shape = accesses.shape JOIN known_users ON user_digest = ${schema}.nn_sha256(who)
    WHERE (is_known = 1 OR roaming <= ${audit/false_alarms.sql})
      AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_access AS seen WHERE version = ${version} AND seen.access = accesses.access)
  ),
  findings AS (
    SELECT standing.shape, score, token, expected, threshold, is_known,
           CASE WHEN is_known = 0 AND is_accepted = 0 AND (threshold = 0 OR score > threshold) THEN concat(
             CASE WHEN threshold = 0 THEN 'a new shape' ELSE 'a new and odd shape' END,
             CASE WHEN token <> expected THEN concat(', with ', replace(token, '</s>', 'its end'), ' where ', replace(expected, '</s>', 'its end'), ' was expected') END) END AS of_shape,
           CASE WHEN stranger IS NOT NULL THEN concat('user ', stranger, ' is new') ELSE first_access END AS of_user
    FROM standing JOIN scores ON nn_key = standing.shape
    LEFT JOIN first_accesses ON first_accesses.shape = standing.shape AND turn = 1
  ),
  reasons AS (
    SELECT *, CASE WHEN of_shape IS NULL THEN of_user WHEN of_user IS NULL THEN of_shape ELSE concat(of_shape, '; ', of_user) END AS reason
    FROM findings
  )
SELECT score, CASE WHEN reason IS NULL THEN FALSE ELSE TRUE END AS unusual, calls AS count, token, expected, users, first_seen, last_seen,
       ${schema}.nn_text(tokens, ${tokenizer}) AS text, shapes.shape, threshold, CASE is_known WHEN 1 THEN FALSE ELSE TRUE END AS new, reason,
       count(*) OVER () AS nn_shapes, count(reason) OVER () AS nn_unusual,
       CASE count(users) OVER () WHEN 0 THEN (SELECT count(*) FROM known_users) ELSE 0 END AS nn_unchecked_users
FROM shapes JOIN reasons ON reasons.shape = shapes.shape
JOIN (
  ${audit/shape_users.sql}
) AS listed ON listed.shape = shapes.shape
ORDER BY unusual DESC, score DESC, shapes.shape
LIMIT ${top}
