-- The tensors that each version's layers declare.
CREATE VIEW ${schema}.nn_version_parameter AS
SELECT version, layer, parameter ${binary} AS parameter, height, width, mean, SQRT(CAST(gain AS FLOAT) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE CONCAT('layer', layer, '.', parameter) END ${binary} AS tensor
FROM ${schema}.nn_version_layer
CROSS APPLY (VALUES
  ${parameters}
) AS declared (of_kind, parameter, height, width, mean, gain)
WHERE kind = of_kind ${binary};
GO

CREATE VIEW ${schema}.nn_layer AS
SELECT model, layer, kind, inputs, units, heads,
       (SELECT SUM(CAST(height AS BIGINT) * width) FROM ${schema}.nn_version_parameter AS p
        WHERE p.version = l.version AND p.layer = l.layer) AS parameters
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_layer AS l ON l.version = n.version;
GO

CREATE VIEW ${schema}.nn_model_version AS
SELECT v.model, v.version,
       CASE v.version WHEN n.version THEN 'published' WHEN previous THEN 'previous' ELSE 'unfinished' END AS state, task,
       ${schema}.nn_joined((
         SELECT CASE layer WHEN 0 THEN CONCAT(inputs, 'x', units)
                           WHEN 1 THEN CONCAT(CASE WHEN task <> 'language' THEN inputs END, '-', units)
                           ELSE CONCAT('-', units) END AS c
         FROM ${schema}.nn_version_layer WHERE version = v.version ORDER BY layer FOR XML PATH(''))) AS shape,
       (SELECT SUM(CAST(height AS BIGINT) * width) FROM ${schema}.nn_version_parameter WHERE version = v.version) AS parameters,
       input_column, target_column, input_scale, positive, tokenizer, loss, optimizer, lr, schedule, weight_decay, batch,
       prior_epochs + epochs AS epochs, seed, shuffle, examples, steps, kept_epoch, created_at
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.model = n.model;
GO

CREATE VIEW ${schema}.nn_model AS
SELECT * FROM ${schema}.nn_model_version WHERE state = 'published';
GO

CREATE VIEW ${schema}.nn_weight AS
SELECT model, tensor, i, j, value
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_parameter AS p ON p.version = n.version
JOIN ${schema}.nn_version_tensor AS t ON t.version = p.version AND t.layer = p.layer AND t.parameter = p.parameter;
GO

-- The published tensors as other engines store them: an array for each row of each slot.
CREATE VIEW ${schema}.nn_tensor_row AS
SELECT r.version, layer, parameter, slot, i, ${schema}.nn_array((
         SELECT ',' + ${schema}.nn_numeral(x) AS c
         FROM ${schema}.nn_version_tensor AS t CROSS APPLY (VALUES
           ${by_slot}
         ) AS cells (of_optimizer, of_slot, x)
         WHERE t.version = r.version AND t.layer = r.layer AND t.parameter = r.parameter AND t.i = r.i
           AND of_optimizer ${binary} = r.optimizer AND of_slot ${binary} = r.slot AND (j = 0 OR LEFT(r.slot, 4) <> 'row_')
         ORDER BY j FOR XML PATH(''))) AS elements
FROM (
  SELECT t.version, layer, parameter, i, optimizer, CAST(slot AS VARCHAR(40)) ${binary} AS slot
  FROM ${schema}.nn_version_tensor AS t
  JOIN ${schema}.nn_version AS v ON v.version = t.version
  CROSS APPLY (VALUES
    ${by_slot}
  ) AS slots (of_optimizer, slot, x)
  WHERE j = 0 AND of_optimizer ${binary} = optimizer
) AS r;
GO

CREATE VIEW ${schema}.nn_neuron AS
SELECT model, w.layer, w.i AS neuron, elements AS weights, b.value AS bias
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_tensor_row AS w ON w.version = n.version AND w.parameter = 'weight' AND slot = 'value'
JOIN ${schema}.nn_version_tensor AS b ON b.version = w.version AND b.layer = w.layer AND b.parameter = 'bias' AND b.i = w.i;
GO

CREATE VIEW ${schema}.nn_feature AS
SELECT model, feature, column_name, kind,
       (SELECT COUNT(*) FROM ${schema}.nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature) AS inputs,
       reason, categories
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_feature AS f ON f.version = n.version;
GO

CREATE VIEW ${schema}.nn_vocab AS
SELECT n.model, id AS token_id, label AS token, freq
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.version = n.version
JOIN ${schema}.nn_version_label AS l ON l.version = n.version
WHERE task = 'language';
GO

-- While a model is trained further, it shows the epochs of the version in training.
CREATE VIEW ${schema}.nn_run AS
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr, validation_loss, validation_accuracy, test_loss, test_accuracy,
       table_rows, buffer_hits, buffer_reads, temp_bytes
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_epoch AS e
  ON e.version = COALESCE((SELECT version FROM ${schema}.nn_model_version WHERE model = n.model AND state = 'unfinished'), n.version);
GO
