INSERT INTO ${schema}.nn_version_shape (version, shape)
SELECT ${version}, shape FROM ${runs} AS runs
EXCEPT SELECT version, shape FROM ${schema}.nn_version_shape WHERE version = ${version};

INSERT INTO ${schema}.nn_version_access (version, access)
SELECT ${version}, access FROM ${accesses} AS accesses
EXCEPT SELECT version, access FROM ${schema}.nn_version_access WHERE version = ${version};

DELETE FROM ${schema}.nn_version_user WHERE version = ${version} AND user_digest IN (SELECT ${schema}.nn_sha256(who) FROM ${runs} AS runs);

-- A user has a rate of their own where the log shows enough of them.
INSERT INTO ${schema}.nn_version_user (version, user_digest, novelty, roaming)
SELECT ${version}, ${schema}.nn_sha256(who), CASE WHEN calls >= 100 THEN ${novelty_of_shapes} END, ${novelty_of_accesses}
FROM (SELECT who, sum(calls) AS calls, sum(single) AS singles FROM (${audit/singles.sql}) AS each_run WHERE who IS NOT NULL AND ${tokenizer} LIKE 'sql%' GROUP BY who) AS by_shape
LEFT JOIN (
  SELECT roamer, count(*) AS single_accesses FROM (SELECT who AS roamer FROM ${accesses} AS accesses GROUP BY who, access HAVING sum(calls) = 1) AS once GROUP BY roamer
) AS by_access ON roamer = who;

UPDATE ${schema}.nn_version SET audit_threshold = CASE WHEN novelty IS NOT NULL THEN audit_threshold END, novelty = (
  SELECT ${novelty_of_shapes} FROM (SELECT sum(calls) AS calls, sum(single) AS singles FROM (${audit/singles.sql}) AS each_run) AS by_shape)
WHERE version = ${version};
