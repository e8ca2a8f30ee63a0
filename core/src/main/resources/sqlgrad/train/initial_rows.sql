-- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
-- the lighter Adams of any model, starts out predicting what a constant would.
SELECT p.version, layer, parameter, tensor, i, width,
       CASE WHEN layer = last_layer AND is_light = 1 AND ${task} <> 'language' THEN deviation / 10 ELSE deviation END AS deviation,
       CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
            WHEN ${task} = 'regress' THEN (${target_mean} - ${target_center}) / ${target_scale} + CASE i WHEN 1 THEN -1 WHEN 2 THEN 1 ELSE 0 END
            WHEN ${task} = 'anomaly' THEN ${anomaly/prior.sql}
            WHEN is_light = 1 THEN ln((freq + 1e0) / (${examples} + 1)) ELSE mean END AS mean
FROM ${schema}.nn_version_parameter AS p
CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN ${option_optimizer} IN (${light_optimizers}) THEN 1 END AS is_light
            FROM ${schema}.nn_version_layer WHERE version = ${version}) AS layers
CROSS JOIN LATERAL generate_series(0, height - 1) AS each_row (i)
LEFT JOIN ${schema}.nn_version_label AS l ON l.version = p.version AND id = i
WHERE p.version = ${version}
