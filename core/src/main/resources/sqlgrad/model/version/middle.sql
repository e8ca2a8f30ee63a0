-- A stored score was rounded down, so it stands for the middle of its step.
SELECT target, n, x + 0.5e0 / ${score/digits.sql} AS score
FROM (SELECT target, n, score AS x FROM ${schema}.nn_version_score WHERE version = ${version}) AS stored
