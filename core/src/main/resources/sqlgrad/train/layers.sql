-- The network. Before any row is read, this gives the smallest one that the options allow.
UPDATE ${schema}.nn_version SET loss = CASE
  WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN ${option_interval} IS NULL THEN '_error' ELSE '_interval' END)
  WHEN task = 'anomaly' THEN 'logistic'
  WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
WHERE version = ${version};
DELETE FROM ${schema}.nn_version_layer WHERE version = ${version};

WITH facts AS (
  SELECT CASE ${encoding} WHEN 'window' THEN ${option_context} * ${option_embedding} WHEN 'sequence' THEN ${option_embedding}
                          ELSE coalesce(nullif(input_width, 0), 1) END AS input_width,
         coalesce(nullif((SELECT count(*) FROM ${schema}.nn_version_label WHERE version = ${version}), 0),
                  (SELECT CASE loss ${outputs} END FROM ${schema}.nn_version WHERE version = ${version})) AS outputs,
         coalesce(${option_layers}, 0) AS blocks, pieces, 32 AS piece_width
  FROM (
    ${train/input_kind.sql}
  ) AS kinds
),
hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'hidden' AND place > 0),
body (layer, kind, units) AS (
  SELECT 0, CASE ${encoding} WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, ${option_embedding} WHERE ${task} = 'language'
  UNION ALL
  SELECT 0, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 0
  UNION ALL
  SELECT place, CASE ${option_activation} WHEN 'none' THEN 'dense' ELSE concat('dense_', ${option_activation}) END, units FROM hidden WHERE ${encoding} <> 'sequence'
  UNION ALL
  SELECT k, 'transformer_block', ${option_embedding} FROM facts CROSS JOIN LATERAL generate_series(1, blocks) AS each_block (k)
  UNION ALL
  SELECT blocks + 1, 'layer_norm', ${option_embedding} FROM facts WHERE blocks > 0
),
layers AS (
  SELECT layer, kind, units, outputs, pieces, piece_width,
         CASE WHEN ${task} = 'language' AND layer <= 1 THEN CASE layer WHEN 0 THEN ${option_context} ELSE input_width END
              ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
  FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 0) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
)
-- Any other size that a layer asks for is the option of that name.
INSERT INTO ${schema}.nn_version_layer (version, layer, kind, dimension, size)
SELECT ${version}, layer, kind, dimension, CASE dimension
  WHEN 'inputs' THEN inputs
  WHEN 'units' THEN units
  WHEN 'tokens' THEN coalesce(pieces, outputs)
  WHEN 'piece_width' THEN piece_width
  WHEN 'head_width' THEN floor(units / ${option_heads})
  ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM ${schema}.nn_version_option WHERE version = ${version} AND name = dimension ${binary}) END
FROM layers JOIN (VALUES
  ${dimensions}
) AS declared (of_kind, dimension) ON of_kind = kind;
