-- A value of three rows is known only thanks to each of them, so new rows are unseen as often as these are `rare` or unseen.
SELECT feature, 'rare' AS measure, 0 AS bucket, sum(n) AS n FROM ${schema}.nn_version_histogram
WHERE version = ${version} AND measure = 'value' AND n <= 3 AND feature IN (SELECT feature FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind = 'category' AND salt IS NULL)
GROUP BY feature
