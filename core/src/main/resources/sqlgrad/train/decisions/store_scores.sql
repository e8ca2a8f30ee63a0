INSERT INTO ${schema}.nn_version_score (version, target, best, score, n) SELECT ${version}, target, best, score, n FROM ${score_counts} AS counts;
