-- FOR XML is how SQL Server 2016 joins text. This takes the tags off a column that is named c.
CREATE FUNCTION ${schema}.nn_joined(@xml NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN REPLACE(REPLACE(@xml, N'<c>', N''), N'</c>', N'');
END;
GO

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

CREATE VIEW ${schema}.nn_vocab AS
SELECT n.model, id AS token_id, label AS token, freq
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.version = n.version
JOIN ${schema}.nn_version_label AS l ON l.version = n.version
WHERE task = 'language';
GO

-- While a model is trained further, it shows the epochs of the version in training.
CREATE VIEW ${schema}.nn_run AS
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr, validation_loss, validation_accuracy, test_loss, test_accuracy
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_epoch AS e
  ON e.version = COALESCE((SELECT version FROM ${schema}.nn_model_version WHERE model = n.model AND state = 'unfinished'), n.version);
GO
