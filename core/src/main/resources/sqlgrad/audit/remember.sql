INSERT INTO ${schema}.nn_version_shape (version, shape)
SELECT ${version}, shape FROM ${runs} AS runs
EXCEPT SELECT version, shape FROM ${schema}.nn_version_shape WHERE version = ${version};

INSERT INTO ${schema}.nn_version_access (version, access)
SELECT ${version}, access FROM (
  ${audit/accesses.sql}
) AS accesses
EXCEPT SELECT version, access FROM ${schema}.nn_version_access WHERE version = ${version};

DELETE FROM ${schema}.nn_version_user WHERE version = ${version} AND user_digest IN (SELECT ${schema}.nn_sha256(who) FROM ${runs} AS runs);

-- A user has a rate of their own where the log shows enough of them.
INSERT INTO ${schema}.nn_version_user (version, user_digest, novelty)
SELECT ${version}, ${schema}.nn_sha256(who), CASE WHEN sum(calls) >= 100 THEN
  ${audit/novelty.sql} END
FROM (${audit/singles.sql}) AS singles WHERE who IS NOT NULL AND ${tokenizer} LIKE 'sql%' GROUP BY who;

UPDATE ${schema}.nn_version SET audit_threshold = CASE WHEN novelty IS NOT NULL THEN audit_threshold END, novelty = (
  SELECT
    ${audit/novelty.sql}
  FROM (${audit/singles.sql}) AS singles)
WHERE version = ${version};
