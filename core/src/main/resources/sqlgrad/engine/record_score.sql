UPDATE ${schema}.nn_version_epoch SET ${split}_loss = score.loss, ${split}_accuracy = score.accuracy
FROM (
  ${score}
) AS score
WHERE version = ${version} AND epoch = ${epoch}
