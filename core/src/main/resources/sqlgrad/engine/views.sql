-- The tensors that each version's layers declare.
CREATE OR REPLACE VIEW ${schema}.nn_version_parameter AS
SELECT version, layer, parameter, height, width, mean, sqrt(CAST(gain AS DOUBLE PRECISION) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE 'layer' || layer || '.' || parameter END AS tensor
FROM ${schema}.nn_version_layer, LATERAL (VALUES
  ${parameters}
) AS declared (of_kind, parameter, height, width, mean, gain)
WHERE kind = of_kind;

CREATE OR REPLACE VIEW ${schema}.nn_layer AS
SELECT model, layer, kind, inputs, units, heads,
       (SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT)
        FROM ${schema}.nn_version_parameter AS p
        WHERE p.version = l.version AND p.layer = l.layer) AS parameters
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_layer AS l USING (version);

CREATE OR REPLACE VIEW ${schema}.nn_model_version AS
SELECT v.model, v.version,
       CASE v.version WHEN n.version THEN 'published' WHEN previous THEN 'previous' ELSE 'unfinished' END AS state,
       task, shape, parameters, input_column, target_column, input_scale, positive,
       tokenizer, loss, optimizer, lr, schedule, weight_decay, batch,
       prior_epochs + epochs AS epochs, seed, shuffle,
       examples, steps, kept_epoch, created_at
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.model COLLATE "C" = n.model
JOIN (
  SELECT version,
         coalesce(max(inputs || 'x' || units) FILTER (WHERE layer = 0),
                  max(inputs || '') FILTER (WHERE layer = 1))
           || string_agg('-' || coalesce(heads || 'h' || hidden, units || ''), '' ORDER BY layer ASC)
                FILTER (WHERE layer > 0 AND kind <> 'layer_norm') AS shape
  FROM ${schema}.nn_version_layer
  GROUP BY version
) AS layers ON layers.version = v.version
JOIN (
  SELECT version, CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) AS parameters
  FROM ${schema}.nn_version_parameter
  GROUP BY version
) AS tensors ON tensors.version = v.version;

CREATE OR REPLACE VIEW ${schema}.nn_model AS
SELECT * FROM ${schema}.nn_model_version WHERE state = 'published';

CREATE OR REPLACE VIEW ${schema}.nn_neuron AS
SELECT model, layer, i AS neuron, w.elements AS weights, b.elements[1] AS bias
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_tensor AS w USING (version)
JOIN ${schema}.nn_version_tensor AS b USING (version, layer, slot, i)
WHERE slot = 'value' AND w.parameter = 'weight' AND b.parameter = 'bias';

CREATE OR REPLACE VIEW ${schema}.nn_weight AS
SELECT model, tensor, i, generate_subscripts(elements, 1) - 1 AS j, unnest(elements) AS value
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_parameter USING (version)
JOIN ${schema}.nn_version_tensor USING (version, layer, parameter)
WHERE slot = 'value';

CREATE OR REPLACE VIEW ${schema}.nn_vocab AS
SELECT n.model, id AS token_id, label AS token, freq
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version USING (version)
JOIN ${schema}.nn_version_label USING (version)
WHERE task = 'language';

CREATE OR REPLACE VIEW ${schema}.nn_feature AS
SELECT model, feature, column_name, kind,
       (SELECT count(*) FROM ${schema}.nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature) AS inputs,
       reason, categories
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_feature AS f USING (version);

-- A model that is not yet published shows the epochs of the version in training.
CREATE OR REPLACE VIEW ${schema}.nn_run AS
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr,
       validation_loss, validation_accuracy, test_loss, test_accuracy,
       table_rows, buffer_hits, buffer_reads, temp_bytes
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.model COLLATE "C" = n.model AND v.version = coalesce(n.version, v.version)
JOIN ${schema}.nn_version_epoch AS e ON e.version = v.version;
