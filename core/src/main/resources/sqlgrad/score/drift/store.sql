INSERT INTO ${schema}.nn_version_histogram (version, feature, measure, bucket, n) SELECT ${version}, feature, measure, bucket, n FROM ${counts} AS counts;
