WITH
nn_start AS (
  SELECT * EXCLUDE (nn_scorer), nn_scorer.encoder AS nn_encoder, nn_scorer.network AS nn_net
  FROM ${rows}
  WHERE nn_scorer.network.version = ${version} OR error(format('model "{}" was changed by hand. Run sqlgrad install', nn_scorer.network.model))
),
nn_encoded AS (
  ${encoded}
),
nn_predicted AS (
  SELECT *, ${prediction} AS nn_outputs FROM nn_encoded
)
SELECT *, nn_answer.* FROM (SELECT * EXCLUDE (nn_outputs), ${schema}.nn_read_out(nn_net, nn_outputs) AS nn_answer FROM nn_predicted)
