-- Recorded from sources with the digest b0cc241e-17e6-31ee-9e57-231f211b817b
DECLARE @model NVARCHAR(MAX) = N'churn';
EXEC "dbo".nn_lease @model, 1
GO
SET TRANSACTION ISOLATION LEVEL READ COMMITTED
GO
SELECT NEXT VALUE FOR "dbo"."nn_version_id" AS id
GO
-- A run's version, before anything is known of it.
INSERT INTO "dbo".nn_name (model) SELECT N'churn' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'churn');
INSERT INTO "dbo".nn_version (version, model, origin, created_at, task, loss, epochs, examples, batches, steps, prior_steps, prior_epochs)
VALUES (1, N'churn', 1, SYSDATETIMEOFFSET(), 'classify', 'cross_entropy', 1, 1, 1, 1, 1, 1);
GO
INSERT INTO "dbo".nn_version_option VALUES
  (1, N'source', 1, N'customers'),
  (1, N'target', 1, N'churned'),
  (1, N'hidden', 1, NULL),
  (1, N'hidden', 1, N'1'),
  (1, N'epochs', 1, N'1'),
  (1, N'steps', 1, N'1')
GO
SELECT concat(flag, ' must be ', requirement, '.') AS message
FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
WHERE version = 1 AND value IS NOT NULL AND 1 = CASE
  WHEN o.type = 'chance' THEN CASE WHEN choices = concat('|', value, '|') OR "dbo".nn_read_number(value, 'point') BETWEEN lowest AND highest THEN 1 ELSE 1 END
  WHEN lowest IS NOT NULL THEN CASE WHEN CAST(value AS FLOAT) BETWEEN lowest AND highest THEN 1 ELSE 1 END
  WHEN value LIKE '%|%' AND choices IS NOT NULL THEN 1
  WHEN replace(choices, concat('|', value, '|'), '') = choices THEN 1
END
GO
SELECT * FROM "dbo".nn_version_option WHERE version = 1 ORDER BY version, name, place
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT limited, CAST(CASE WHEN limited IS NOT NULL THEN value END AS BIGINT) AS amount, flag AS asker
  FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
  WHERE version = 1 AND limited IS NOT NULL
  UNION ALL
  SELECT 'layers', max(place), '--hidden' FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden'
  UNION ALL
  SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'distributed_batch' ELSE 'batch' END, CAST(NULL AS INTEGER), '--batch'
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS holds
GO
SELECT * FROM "dbo".nn_version WHERE version = 1 ORDER BY version
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND N'churned' IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN concat('there is no run of model "', N'churn', '" to resume.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN NULL
  WHEN checkpoint_step > 1
    THEN concat('the training of model "', N'churn', '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND published IS NOT NULL
    THEN concat('model "', N'churn', '" already exists. Choose another name', CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
END AS message
FROM (SELECT (SELECT version FROM "dbo".nn_name WHERE model = N'churn') AS published) AS names,
     (SELECT max(steps) AS checkpoint_step FROM "dbo".nn_version WHERE version IN (
       -- The versions of a model that its name does not point to, other than this one.
       SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
       EXCEPT SELECT version FROM "dbo".nn_name
       EXCEPT SELECT previous FROM "dbo".nn_name
     )) AS interrupted
GO
SELECT CASE
  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN NULL
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN CASE
    WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
      THEN concat(flag, ' does not go with --task anomaly.') END
  WHEN CASE WHEN N'churned' IS NULL THEN 1 ELSE 1 END = CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END
    THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
  WHEN scope = 'tables' AND N'churned' IS NULL THEN concat(flag, ' goes with --target.')
  WHEN scope = 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN concat(flag, ' goes with --text.')
  WHEN scope = 'transformer' AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' AND (
         (o.name = 'hidden' AND (SELECT max(place) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden') <> 1)
         OR CAST(NULL AS NVARCHAR(MAX)) <> 'relu')
    THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
  WHEN coalesce(CAST(NULL AS INTEGER), 1) % CAST(NULL AS INTEGER) > 1
    THEN concat('--heads ', CAST(NULL AS INTEGER), ' does not divide --embedding ', coalesce(CAST(NULL AS INTEGER), 1), '.')
END AS message
FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
WHERE version = 1 AND (o.type <> 'flag' OR value = 'true')
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that do not depend on the data.
  SELECT * FROM (VALUES
    ('seed', '1'),
    ('activation', 'relu'),
    ('arch', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN 'window' END),
    ('context', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN '1' END),
    ('embedding', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN '1' END),
    ('layers', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' END),
    ('heads', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN CASE WHEN CAST(NULL AS INTEGER) % 1 > 1 THEN '1' ELSE '1' END END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- What the options alone say of how a row becomes an example.
UPDATE "dbo".nn_version SET
  task = CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN 'language' WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN 'anomaly' WHEN CAST(NULL AS INTEGER) = 1 THEN 'regress' ELSE task END,
  target_mean = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END, target_center = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END, target_scale = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END,
  encoding = CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN 'sequence' WHEN CAST(NULL AS NVARCHAR(MAX)) = 'window' THEN 'window'
                  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN 'vector' ELSE 'table' END,
  input_scale = CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN 1 END
WHERE version = 1;
INSERT INTO "dbo".nn_version_label (version, id, label, freq)
SELECT 1, id, CAST(id AS NVARCHAR(MAX)), 1 FROM (SELECT coalesce(nullif(CAST(NULL AS INTEGER), 1), 1) - 1 AS last_id) AS classes
CROSS APPLY (SELECT n FROM "dbo".nn_range(1, last_id)) AS ids (id);
GO
-- The network. Before any row is read, this gives the smallest one that the options allow.
UPDATE "dbo".nn_version SET loss = CASE
  WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN CAST(NULL AS FLOAT) IS NULL THEN '_error' ELSE '_interval' END)
  WHEN task = 'anomaly' THEN 'logistic'
  WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
WHERE version = 1;
DELETE FROM "dbo".nn_version_layer WHERE version = 1;

WITH facts AS (
  SELECT CASE N'table' WHEN 'window' THEN CAST(NULL AS INTEGER) * CAST(NULL AS INTEGER) WHEN 'sequence' THEN CAST(NULL AS INTEGER)
                          ELSE coalesce(nullif(input_width, 1), 1) END AS input_width,
         coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), 1),
                  (SELECT CASE loss WHEN N'cross_entropy' THEN
                    1
                  WHEN N'padded_cross_entropy' THEN
                    1
                  WHEN N'squared_error' THEN
                    1
                  WHEN N'rectified_error' THEN
                    1
                  WHEN N'squared_interval' THEN
                    1
                  WHEN N'rectified_interval' THEN
                    1
                  WHEN N'logistic' THEN
                    1 END FROM "dbo".nn_version WHERE version = 1)) AS outputs,
         coalesce(CAST(NULL AS INTEGER), 1) AS blocks, pieces, 1 AS piece_width
  FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS kinds
),
hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden' AND place > 1),
body (layer, kind, units) AS (
  SELECT 1, CASE N'table' WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, CAST(NULL AS INTEGER) WHERE N'classify' = 'language'
  UNION ALL
  SELECT 1, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 1
  UNION ALL
  SELECT place, CASE N'relu' WHEN 'none' THEN 'dense' ELSE concat('dense_', N'relu') END, units FROM hidden WHERE N'table' <> 'sequence'
  UNION ALL
  SELECT k, 'transformer_block', CAST(NULL AS INTEGER) FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
  UNION ALL
  SELECT blocks + 1, 'layer_norm', CAST(NULL AS INTEGER) FROM facts WHERE blocks > 1
),
layers AS (
  SELECT layer, kind, units, outputs, pieces, piece_width,
         CASE WHEN N'classify' = 'language' AND layer <= 1 THEN CASE layer WHEN 1 THEN CAST(NULL AS INTEGER) ELSE input_width END
              ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
  FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 1) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
)
-- Any other size that a layer asks for is the option of that name.
INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
SELECT 1, layer, kind, dimension, CASE dimension
  WHEN 'inputs' THEN inputs
  WHEN 'units' THEN units
  WHEN 'tokens' THEN coalesce(pieces, outputs)
  WHEN 'piece_width' THEN piece_width
  WHEN 'head_width' THEN floor(units / CAST(NULL AS INTEGER))
  ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = 1 AND name = dimension COLLATE Latin1_General_BIN2) END
FROM layers JOIN (VALUES
  (N'dense_relu', N'inputs'),
  (N'dense_relu', N'units'),
  (N'dense_tanh', N'inputs'),
  (N'dense_tanh', N'units'),
  (N'dense_sigmoid', N'inputs'),
  (N'dense_sigmoid', N'units'),
  (N'dense', N'inputs'),
  (N'dense', N'units'),
  (N'dense_prelu', N'inputs'),
  (N'dense_prelu', N'units'),
  (N'dense_elu', N'inputs'),
  (N'dense_elu', N'units'),
  (N'dense_selu', N'inputs'),
  (N'dense_selu', N'units'),
  (N'dense_softplus', N'inputs'),
  (N'dense_softplus', N'units'),
  (N'dense_silu', N'inputs'),
  (N'dense_silu', N'units'),
  (N'dense_gelu', N'inputs'),
  (N'dense_gelu', N'units'),
  (N'dense_gelu_tanh', N'inputs'),
  (N'dense_gelu_tanh', N'units'),
  (N'embedding', N'inputs'),
  (N'embedding', N'units'),
  (N'embedding', N'tokens'),
  (N'sequence_embedding', N'inputs'),
  (N'sequence_embedding', N'units'),
  (N'sequence_embedding', N'tokens'),
  (N'transformer_block', N'inputs'),
  (N'transformer_block', N'units'),
  (N'transformer_block', N'head_width'),
  (N'transformer_block', N'heads'),
  (N'transformer_block', N'hidden'),
  (N'layer_norm', N'inputs'),
  (N'layer_norm', N'units'),
  (N'embedding_bag', N'inputs'),
  (N'embedding_bag', N'units'),
  (N'embedding_bag', N'tokens'),
  (N'embedding_bag', N'piece_width')
) AS declared (of_kind, dimension) ON of_kind = kind;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'classify' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'classify' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'churn', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) > 1 THEN 1 ELSE CAST(NULL AS INTEGER) END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * CAST(NULL AS INTEGER) ELSE size END) * CASE N'table' WHEN 'sequence' THEN CAST(NULL AS INTEGER) ELSE 1 END,
         concat('--batch ', CAST(NULL AS INTEGER))
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'customers' IS NULL AND CAST(NULL AS INTEGER) IS NULL THEN 'say what to learn from with --from.' END AS message
GO
SELECT concat(asked, ' is not available on ', N'SQL Server', '. Train such a model on DuckDB or PostgreSQL.') AS message
FROM (SELECT CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'centred_adam' THEN '--optimizer centred_adam'
                  WHEN CAST(NULL AS FLOAT) > 1 THEN concat('--optimizer ', CAST(NULL AS NVARCHAR(MAX)), ' for a language model')
                  WHEN N'classify' = 'anomaly' THEN '--task anomaly' WHEN CAST(NULL AS FLOAT) IS NOT NULL THEN '--interval'
                  WHEN CAST(NULL AS INTEGER) > 1 THEN '--negatives' WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN '--workers' END AS asked) AS options
WHERE asked IS NOT NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
GO
SELECT * FROM "dbo".nn_version_layer WHERE version = 1 ORDER BY version, layer, dimension
GO
SELECT * FROM "dbo".nn_version_feature WHERE version = 1 ORDER BY version, feature
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'customers' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'customers' AND schema_id IN (SCHEMA_ID(N'dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT c.name, c.column_id
FROM sys.indexes AS x
JOIN sys.index_columns AS part ON part.object_id = x.object_id AND part.index_id = x.index_id
JOIN sys.columns AS c ON c.object_id = x.object_id AND c.column_id = part.column_id
WHERE x.object_id = 1 AND x.is_primary_key = 1
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("plan" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" AS source WHERE "plan" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("taste" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" AS source WHERE "taste" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("country" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" AS source WHERE "country" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("note" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" AS source WHERE "note" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("churned" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" AS source WHERE "churned" IS NOT NULL) AS sample
GO
UPDATE "dbo".nn_version_option SET value = N'"dbo"."customers"' WHERE version = 1 AND name = N'source' AND place = 1
GO
SELECT CASE WHEN -- The published version is already all that is asked for.
CAST(NULL AS INTEGER) = (SELECT version FROM "dbo".nn_name WHERE model = N'churn') AND CAST(NULL AS INTEGER) IS NULL AND (
  1 = 1
  OR (1 >= 1 + CAST(1 AS BIGINT) * 1
      AND (1 = 1 + 1 OR (1 IS NULL AND 1 IS NULL)))) THEN 1 ELSE 1 END AS holds
GO
UPDATE "dbo".nn_version SET
  input_column = coalesce(CAST(NULL AS NVARCHAR(MAX)), CAST(NULL AS NVARCHAR(MAX)), input_column),
  target_column = CASE WHEN task <> 'language' THEN coalesce(CAST(NULL AS NVARCHAR(MAX)), N'churned', target_column) END
WHERE version = 1;
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) AND N'churned' IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) IS NOT NULL AND (CAST(NULL AS INTEGER) IS NULL OR (N'table' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) AND CAST(NULL AS INTEGER) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'classify' <> 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN NOT N'classify' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The target's values. Text may hold numbers too, with a stray word or a mark for a missing value among them.
  SELECT count(*) AS classes, count(target_number) AS numbers,
         count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 1 THEN 1 END) AS fractions,
         count(DISTINCT written) AS written_values, sum(CASE WHEN written IS NOT NULL THEN n ELSE 1 END) AS written_rows,
         count(CASE WHEN written <> floor(written) OR written IS NULL THEN 1 END) AS unlike_codes,
         sum(CASE WHEN written IS NULL AND "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN n ELSE 1 END) AS strays,
         count("dbo".nn_truth(t)) AS truths, count(CASE WHEN LEN(t) = 1 THEN 1 END) AS letters
  FROM (
    SELECT *, "dbo".nn_read_number(t, 'point') AS written FROM (
      SELECT target_number, min(t) AS t, count(*) AS n
      FROM (SELECT target_number, CASE WHEN target_number IS NULL THEN target_text END AS t FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, "dbo".nn_fingerprint((N'[' +
        COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']')) AS fingerprint,
              CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              1 AS c0
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS targets
      WHERE target_number IS NOT NULL OR t IS NOT NULL
      GROUP BY target_number, t COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS counted
  ) AS distinct_targets
) AS given
GO
-- Numbers are classes if they are two, or whole and few. Those written as text must be many, and unlike codes.
-- Yes and no in several spellings are two classes.
UPDATE "dbo".nn_version SET
  task = chosen,
  target_type = CASE WHEN chosen = 'regress' OR fractions > 1 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                     WHEN column_type = 'boolean' OR mixed_truths = 1 THEN 'boolean' ELSE 'varchar' END
FROM (
  SELECT fractions, type AS column_type, CASE WHEN truths = classes AND classes > 1 AND letters < classes THEN 1 END AS mixed_truths,
         coalesce(CAST(NULL AS NVARCHAR(MAX)), CASE
    WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN N'classify'
    WHEN (SELECT min(CASE WHEN lower(value) = lower(concat(N'churned', '=number')) THEN 'number'
                     WHEN lower(value) = lower(concat(N'churned', '=category')) THEN 'category' END)
     FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') IS NOT NULL
      THEN CASE (SELECT min(CASE WHEN lower(value) = lower(concat(N'churned', '=number')) THEN 'number'
                       WHEN lower(value) = lower(concat(N'churned', '=category')) THEN 'category' END)
       FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') WHEN 'number' THEN 'regress' ELSE 'classify' END
    WHEN numbers > 1 AND (fractions > 1 OR numbers > 1) THEN 'regress'
    WHEN (strays <= 1 OR 1 * strays <= written_rows OR (strays < written_rows AND 1 * (classes - written_values) < classes)) AND written_values > 1
         AND (1 * written_values > written_rows OR (written_values > 1 AND unlike_codes > 1)) THEN 'regress'
    ELSE 'classify' END) AS chosen
  FROM "#nn_scratch" AS profile, (SELECT * FROM (VALUES
    (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'churned' COLLATE Latin1_General_BIN2 + NCHAR(1)
) AS choice
WHERE version = 1;
GO
SELECT CASE WHEN N'classify' = 'regress' AND CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL
  THEN concat('--positive names a class, and ', concat('column "', N'churned', '" of ', N'customers'), ' is a quantity. Use --task classify.')
END AS message
GO
SELECT CASE WHEN N'table' = 'table' THEN 1 ELSE 1 END AS holds
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'classes' AS limited, classes AS amount, concat('column "', N'churned', '" of ', N'customers') AS asker FROM "#nn_scratch" AS profile WHERE N'classify' = 'classify'
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE
  WHEN asked_column IS NULL THEN concat('--kind ', asked, ' must be a column of ', N'customers', ', then = and number, category, text or date.')
  WHEN asked_kind = 'text' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN concat('--kind ', asked, ' is not available on ', N'SQL Server', ', which learns from no free text.')
  WHEN count(*) OVER (PARTITION BY asked_column) > 1 THEN concat('--kind ', asked, ' names a column that has another kind.')
END AS message
FROM (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds
UNION ALL
SELECT concat('--features names the target, "', value, '".') FROM "dbo".nn_version_option
WHERE version = 1 AND name = 'features' AND value COLLATE Latin1_General_BIN2 + NCHAR(1) = N'churned' COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
-- A column is pending until a sample has shown what to make of it.
INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width, spelling)
SELECT 1, number, name,
       coalesce(asked_kind, CASE type WHEN 'vector' THEN 'vector' WHEN 'nested' THEN 'unused' ELSE 'pending' END),
       CASE WHEN type = 'nested' THEN 'nested; give its fields columns of their own'
            ELSE 'divided by its largest absolute value' END, 1, 1, spelling
FROM (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c LEFT JOIN (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds ON asked_column = number
WHERE (N'churned' IS NULL OR name COLLATE Latin1_General_BIN2 + NCHAR(1) <> N'churned' COLLATE Latin1_General_BIN2 + NCHAR(1))
  AND name COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'exclude' AND place > 1)
  AND (NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1)
       OR name COLLATE Latin1_General_BIN2 + NCHAR(1) IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features'));

-- A classifier of one array column, apart from a key, takes that as a whole vector.
UPDATE "dbo".nn_version SET encoding = 'vector', input_column = lone
FROM (
  SELECT min(column_name) AS lone FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
    (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c ON number = feature
  WHERE version = 1 AND (EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) OR (is_key = CAST(1 AS BIT) AND name <> 'id'))
  HAVING count(*) = 1 AND min(kind) = 'vector'
) AS content
WHERE version = 1 AND task = 'classify';
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'columns' AS limited, count(*) AS amount, N'customers' AS asker FROM "dbo".nn_version_feature WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'table' = 'vector' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'classify' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN NOT N'classify' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'vector') THEN 1 ELSE 1 END AS holds
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'width' AS limited, first_width AS amount, concat('column "', column_name, '" of ', N'customers') AS asker
  FROM (
    -- A few rows show whether a vector is too wide, before all are read.
    SELECT feature, max("dbo".nn_width(content)) AS first_width FROM (
      (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c6 AS content FROM (SELECT *, 1 AS split FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, concat("dbo".nn_fingerprint(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint((CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds("joined") / 1) + ',' +
        "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint((N'[' +
        COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))) AS fingerprint,
              CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, "worth" AS c10
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS records) AS v WHERE content IS NOT NULL) AS first_rows)
    ) AS vectors GROUP BY feature
  ) AS widths JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = widths.feature
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'table' = 'table' AND N'classify' = 'regress' AND EXISTS (SELECT 1 FROM (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'churned' COLLATE Latin1_General_BIN2 + NCHAR(1) AND type <> 'number') THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A copy, so that the source is read once. The lowest draws are held out.
  SELECT *, "dbo".nn_random(1, concat('split:', [key])) AS draw FROM (
    -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
    -- A class that the version has is known in any spelling that no other class shares.
    SELECT * FROM (
      SELECT [key], ordinal, recency, fingerprint, c1, c2, c3, c4, c5, c6, c7, c8, c10,
             CASE WHEN N'classify' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                  THEN coalesce(alike_label, truth_label, CASE WHEN N'varchar' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
             END AS answer,
             CASE WHEN N'classify' = 'classify' THEN target_number WHEN N'classify' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
      FROM (
        SELECT *, CASE WHEN N'classify' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
               CASE WHEN N'classify' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
               CASE WHEN N'classify' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'varchar' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
        FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, concat("dbo".nn_fingerprint(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint((CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_seconds("joined") / 1) + ',' +
          "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint((N'[' +
          COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))) AS fingerprint,
                CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
                "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, "worth" AS c10
         FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
      ) AS source
      LEFT JOIN (
        SELECT min(folded) AS folded_label, min(label) AS alike_label
        FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
        GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
      ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
      LEFT JOIN (
        SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
        WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
          SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
          GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
      ) AS yes_and_no ON label_truth = truth
    ) AS labelled
    WHERE answer IS NOT NULL OR (N'classify' <> 'classify' AND quantity IS NOT NULL)
  ) AS usable
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT usable, total - usable AS skipped, need,
         CASE WHEN total = 1 THEN concat(N'customers', ' is empty.') WHEN usable = 1 THEN concat(N'customers', ' has no row with ', need, '.') END AS message
  FROM (SELECT count(*) AS usable, CASE WHEN N'classify' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM "#nn_scratch" AS usable_rows) AS kept,
       (SELECT count(*) AS total FROM "dbo"."customers" AS source) AS given
) AS given
GO
-- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
UPDATE "dbo".nn_version SET held_out = (
  SELECT coalesce(floor(usable * CAST(NULL AS FLOAT) + 1),
    CASE WHEN -- Every new shape will be marked, so no threshold needs shapes to be held out.
    (CAST(NULL AS NVARCHAR(MAX)) = 'sql' AND CAST(NULL AS FLOAT) <= 1 AND CAST(NULL AS FLOAT) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
     AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = 1 AND novelty > 1)) THEN 1
         WHEN CAST(NULL AS FLOAT) IS NULL AND N'classify' <> 'anomaly' THEN "dbo".nn_clamp(floor(usable / 1), 1, 1) ELSE "dbo".nn_clamp(floor(usable / 1), 1, 1) END) FROM "#nn_scratch" AS counts)
WHERE version = 1;
GO
SELECT CASE
  WHEN message IS NOT NULL THEN message
  WHEN 1 = usable THEN concat('--validation leaves no row of ', N'customers', ' to train on.')
  WHEN N'table' = 'table' AND CAST(NULL AS INTEGER) IS NULL AND usable < 1
    THEN concat(N'customers', ' has ', usable, CASE WHEN N'classify' = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 1.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'churn') IS NOT NULL AND 1 = 1 AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN '--only-if-better needs held-out rows. Give --validation or --test.'
END AS message
FROM "#nn_scratch" AS counts
GO
SELECT concat('Skipped ', skipped, ' rows without ', need, '.') AS message FROM "#nn_scratch" AS counts WHERE skipped > 1
GO
SELECT CASE WHEN N'table' = 'table' AND (SELECT sum(CASE kind WHEN 'vector' THEN 1 ELSE 1 END) FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
 WHERE version = 1 AND is_key = CAST(1 AS BIT) AND lower(name) <> 'id') < 1 AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Copies of a row share one draw, which is again uniform. Very many equal rows are no copies, but a common case.
  SELECT fingerprint AS copied, 1 - power(1 - min(draw), count(*)) AS shared_draw, count(*) - 1 AS surplus
  FROM "#nn_scratch" AS r WHERE 1 = 1
  GROUP BY fingerprint
  HAVING count(*) > 1 AND count(*) <= (SELECT "dbo".nn_clamp(usable / 1, 1, 1 + usable / 1) FROM "#nn_scratch" AS counts)
) AS given
GO
-- The last draw that is held out or, with --split-by, the earliest moment. Draws are first counted in
-- buckets, so that no one machine has to sort them all.
WITH buckets AS (
  SELECT bucket, sum(count(*)) OVER (ORDER BY bucket) - count(*) AS earlier, count(*) AS n
  FROM (SELECT floor(1 * split_draw) AS bucket FROM (
    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
  ) AS r WHERE CAST(NULL AS NVARCHAR(MAX)) IS NULL) AS drawn GROUP BY bucket
),
draws AS (
  SELECT split_draw, earlier + row_number() OVER (ORDER BY split_draw) AS place
  FROM (
    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
  ) AS r JOIN buckets ON bucket = floor(1 * split_draw)
  WHERE 1 > earlier AND 1 <= earlier + n
),
-- Rows of the same moment stay together, and the earliest always train.
moments AS (
  SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC) - count(*) AS later, row_number() OVER (ORDER BY recency) AS place
  FROM "#nn_scratch" AS r WHERE CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL AND recency IS NOT NULL GROUP BY recency
)
SELECT last_draw, first_moment INTO "#nn_scratch"
FROM (SELECT min(split_draw) AS last_draw FROM draws WHERE place = 1) AS by_draw
LEFT JOIN (SELECT recency AS first_moment, row_number() OVER (ORDER BY place) AS turn FROM moments WHERE later < 1 AND place > 1) AS by_moment ON turn = 1
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The classes that would be held out altogether.
  SELECT min(answer) AS untrained_class FROM (
    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
  ) AS r CROSS JOIN "#nn_scratch" AS cutoff WHERE answer IS NOT NULL
  GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING min(CASE WHEN (split_draw <= last_draw OR recency >= first_moment) THEN 1 ELSE 1 END) = 1
) AS given
GO
SELECT CASE WHEN N'table' = 'table' AND N'classify' = 'regress' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS holds
GO
WITH rough AS (
  SELECT min(answer) AS label, count(*) AS freq, min(quantity) AS lowest, max(quantity) AS highest,
         avg(CASE WHEN N'classify' = 'regress' THEN quantity END) AS rough_mean, STDEVP(CASE WHEN N'classify' = 'regress' THEN quantity END) AS rough_deviation
  FROM (
    -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
    -- are rife they share a fold. A few are let be, since new rows will have theirs too.
    SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
    FROM (
      SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
             CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
      FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
      ) AS r CROSS JOIN "#nn_scratch" AS cutoff
      CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
      LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS split_rows
  ) AS records WHERE split = 'train'
  GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1)
)
SELECT label, freq, lowest, highest, mean AS center, deviation AS spread INTO "#nn_scratch" FROM (
  -- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
  SELECT *, floor(rough_mean / mean_unit + 1) * mean_unit AS mean, floor(rough_deviation / unit + 1) * unit AS deviation
  FROM (
    SELECT *, power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + 1)) - 1) AS unit,
           power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + abs(rough_mean) / 1 + 1)) - 1) AS mean_unit
    FROM rough
  ) AS measured
) AS steadied
GO
SELECT CASE WHEN (CAST(NULL AS INTEGER) IS NULL OR (N'table' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) THEN 1 ELSE 1 END AS holds
GO
-- The classes that nn_create_model numbered give way to as many others.
DELETE FROM "dbo".nn_version_label
WHERE version = 1 AND (SELECT count(*) FROM "#nn_scratch" AS seen) = (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1);
INSERT INTO "dbo".nn_version_label (version, id, label, freq)
SELECT 1, row_number() OVER (ORDER BY lowest, label COLLATE Latin1_General_BIN2 + NCHAR(1)) - 1, label, freq FROM "#nn_scratch" AS seen
WHERE N'classify' = 'classify' AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = 1);

-- Of two classes, the positive one is that which reads as yes, or else the rarer.
UPDATE "dbo".nn_version SET
  target_mean = (SELECT min(center) FROM "#nn_scratch" AS seen),
  -- A quantity that is never negative is measured from a floor, which no prediction goes below.
  target_center = (SELECT min(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN CAST(NULL AS FLOAT) WHEN lowest < 1 OR CAST(NULL AS INTEGER) IS NOT NULL THEN center WHEN center - 1 * spread BETWEEN 1 AND lowest THEN center - 1 * spread
                                   WHEN center IS NOT NULL THEN 1 END) FROM "#nn_scratch" AS seen),
  target_scale = (SELECT min(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN spread ELSE CAST(NULL AS FLOAT) END) FROM "#nn_scratch" AS seen),
  positive = coalesce(CAST(NULL AS NVARCHAR(MAX)), positive, (
    SELECT label FROM "dbo".nn_version_label WHERE version = 1 AND (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) = 1
    ORDER BY CASE WHEN "dbo".nn_truth(label) = 1 THEN 1 ELSE 1 END, freq, id DESC
    OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY))
WHERE version = 1;
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE
  WHEN 1 = 1 AND unseen IS NOT NULL
    THEN concat('model "', N'churn', '" has ', (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), ' classes, and "', unseen, '" is not one of them.')
  WHEN known = 1 THEN concat('model "', N'churn', '" knows none of the labels in ', N'customers', '. They are such as "', left(unseen, 1), '", and its own such as "',
         (SELECT left(min(label), 1) FROM "dbo".nn_version_label WHERE version = 1), '".')
  WHEN known = 1 AND (N'classify' = 'classify' OR lowest = highest) AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'hand'
    THEN concat(concat('column "', N'churned', '" of ', N'customers'), ' has only one value in the training rows, so there is nothing to learn.')
  WHEN N'Yes' IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1))
    THEN concat('--positive ', N'Yes', ' is not a value of ', concat('column "', N'churned', '" of ', N'customers'), '.')
END AS message
FROM (SELECT min(label) AS unseen FROM "#nn_scratch" AS seen WHERE N'classify' = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS others,
     (SELECT count(*) AS known, min(lowest) AS lowest, max(highest) AS highest FROM "#nn_scratch" AS seen
      WHERE N'classify' = 'regress' OR NOT label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS usable
GO
SELECT concat('Skipped ', sum(freq), ' rows with a label that the model does not have, such as "', min(label), '".') AS message
FROM "#nn_scratch" AS seen WHERE N'classify' = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)
HAVING count(*) > 1
GO
-- A resumed run's options are checked here too, once its task and its classes are known.
SELECT CASE
  WHEN N'classify' = 'anomaly' AND (CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL OR CAST(1 AS BIT) = CAST(1 AS BIT))
    THEN '--test and --only-if-better need a target, and a model of anomalies has none.'
  WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL AND (N'classify' <> 'classify' OR classes <> 1)
    THEN concat('--threshold is for a target of two classes', CASE N'classify' WHEN 'classify' THEN concat(', and this one has ', classes) END, '.')
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND N'classify' <> 'regress' THEN '--interval is for a target that is a quantity. If this one is, give --task regress.'
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND CAST(NULL AS INTEGER) IS NOT NULL AND N'cross_entropy' NOT LIKE '%interval'
    THEN concat('--resume cannot give model "', N'churn', '" an --interval. Start again with --replace.')
  WHEN 1 < floor(1 + 1 / (1 - CAST(NULL AS FLOAT)))
    THEN concat('--interval ', CAST(NULL AS FLOAT), ' needs ', CAST(floor(1 + 1 / (1 - CAST(NULL AS FLOAT))) AS INTEGER), ' validation rows, and there are ', 1,
                '. Give more rows, or a larger --validation.')
  WHEN 1 = 1 AND (N'classify' = 'anomaly' OR CAST(NULL AS NVARCHAR(MAX)) = 'f1')
    THEN concat(CASE N'classify' WHEN 'anomaly' THEN '--task anomaly' ELSE '--threshold f1' END, ' needs validation rows. Give a --validation above 1.')
END AS message
FROM (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
GO
SELECT CASE WHEN (CAST(NULL AS INTEGER) IS NULL OR (N'table' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'vector') THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- It is quicker to see that a vector lies within a bound than to find its largest element.
  SELECT feature, max(magnitude) AS bound
  FROM (SELECT feature, "dbo".nn_magnitude(content, 1) AS magnitude FROM (
    (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c6 AS content FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records) AS v WHERE split = 'train') AS first_rows)
  ) AS sample) AS magnitudes
  WHERE magnitude <= 1 GROUP BY feature
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each vector column's widths, its faults, and the largest absolute value that training sees.
  SELECT feature, count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN width IS NOT NULL AND magnitude > 1 THEN 1 END) AS unsound,
         coalesce(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN CAST(NULL AS FLOAT) END, nullif(max(CASE WHEN split = 'train' AND magnitude <= 1 THEN magnitude END), 1), 1) AS scale
  FROM (
    SELECT vectors.feature, split, "dbo".nn_width(content) AS width,
           "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN coalesce(bound, 1) ELSE 1 END) AS magnitude
    FROM (
      (SELECT 1 AS feature, split, c6 AS content FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records)
    ) AS vectors LEFT JOIN "#nn_scratch" AS sampled ON sampled.feature = vectors.feature 
  ) AS measured
  GROUP BY feature
) AS given
GO
SELECT concat('column "', column_name, '" of ', N'customers', fault) AS message FROM (
  SELECT column_name, CASE
    WHEN missing > 1 AND N'table' = 'vector' THEN concat(' is NULL in ', missing, ' of its rows')
    WHEN shortest <> longest THEN concat(' holds vectors of unequal length, from ', shortest, ' to ', longest)
    WHEN longest = 1 THEN ' holds only empty vectors'
    WHEN longest <> CAST(NULL AS INTEGER) THEN concat(' holds vectors of length ', longest, ', and the model takes ', CAST(NULL AS INTEGER))
    WHEN unsound > 1 THEN concat(' holds a NULL, NaN or infinite element in ', unsound, ' of its rows')
  END AS fault
  FROM "#nn_scratch" AS p JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = p.feature
) AS faults
WHERE fault IS NOT NULL
GO
DELETE FROM "dbo".nn_version_input WHERE version = 1;

UPDATE "dbo".nn_version_feature SET
  width = coalesce(longest, 1),
  kind = CASE WHEN longest IS NULL THEN 'unused' ELSE kind END,
  reason = CASE WHEN longest IS NULL THEN 'always missing' ELSE reason END
FROM (SELECT feature AS measured, longest FROM "#nn_scratch" AS p) AS widths
WHERE version = 1 AND feature = measured;
UPDATE "dbo".nn_version SET input_scale = (SELECT min(scale) FROM "#nn_scratch" AS p) WHERE version = 1 AND encoding = 'vector';
GO
UPDATE "dbo".nn_version SET examples = (SELECT counted FROM (
  SELECT count(*) AS counted FROM (
    -- Each record with its target, which is NULL for a label that the version does not have.
    SELECT records.*, CAST(CASE WHEN N'classify' <> 'classify' THEN (quantity - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) ELSE known.id END AS REAL) AS target
    FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records
    LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    WHERE split <> 'train' OR known.id IS NOT NULL OR N'classify' <> 'classify'
  ) AS examples WHERE split = 'train'
) AS examples) WHERE version = 1;
GO
DELETE FROM "dbo".nn_version_histogram WHERE version = 1;
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'vector') THEN 1 ELSE 1 END AS holds
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- The same for vectors, whose ranges are those of their largest element and of a weighted `sum` of all.
  SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, count(*) AS n
  FROM (
    SELECT feature, fault, magnitude, CASE WHEN fault IS NULL THEN CAST("dbo".nn_digest(content) AS FLOAT) / 1 END AS total
    FROM (
      SELECT *, CASE WHEN content IS NULL THEN 'missing' WHEN "dbo".nn_width(content) <> width THEN 'unreadable' WHEN magnitude <= 1 THEN NULL ELSE 'unreadable' END AS fault
      FROM (
        SELECT vectors.feature, width, content, "dbo".nn_magnitude(content, 1) AS magnitude
        FROM (
          (SELECT 1 AS feature, split, c6 AS content FROM (SELECT * FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
              ) AS r CROSS JOIN "#nn_scratch" AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
              LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records WHERE split = 'train' AND (1 * draw - floor(1 * draw)) * 1 < 1) AS records)
        ) AS vectors JOIN "dbo".nn_version_feature AS f ON version = 1 AND f.feature = vectors.feature 
      ) AS measured
    ) AS judged 
  ) AS summed
  CROSS APPLY (VALUES
    ('rows', 1), (fault, 1), ('range', CASE WHEN fault IS NULL THEN floor(1 * LOG(magnitude + 1)) END), ('sum', floor(1 * sign(total) * LOG(1 + abs(total))))
  ) AS measures (measure, bucket)
  WHERE measure IS NOT NULL AND bucket IS NOT NULL
  GROUP BY feature, measure, bucket
) AS counts;
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND NOT N'classify' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT records.*, place FROM (
    -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
    -- are rife they share a fold. A few are let be, since new rows will have theirs too.
    SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
    FROM (
      SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
             CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
      FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
      ) AS r CROSS JOIN "#nn_scratch" AS cutoff
      CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
      LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS split_rows
  ) AS records JOIN (
    SELECT [key] AS chosen, row_number() OVER (ORDER BY sample_draw) AS place
    FROM (SELECT [key], "dbo".nn_random(1, [key]) AS sample_draw FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records WHERE split = 'train' ORDER BY sample_draw OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS drawn
  ) AS placed ON chosen = [key]
  WHERE place <= (SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(count(*), 1, 1)), 1, 1) FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector'))
) AS given
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The sample, a cell to a row: as text or, if its column holds numbers or dates, as a number.
  SELECT place, answer, quantity, feature, CASE WHEN t COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN t END AS t, CASE WHEN abs(x) <= 1 THEN x WHEN abs(x) <= 1 THEN sign(x) * 1 END AS x
  FROM (
    SELECT * FROM "#nn_scratch" CROSS APPLY (VALUES
      (1, CAST(c1 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, CAST(NULL AS FLOAT), CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(c3 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, "dbo".nn_seconds(c4), CAST(NULL AS NVARCHAR(MAX))),
      (1, CAST(NULL AS FLOAT), CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(NULL AS FLOAT), CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(NULL AS FLOAT), CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(c10 AS FLOAT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS tuples (feature, x, t)
  ) AS given
) AS given
GO
WITH counted AS (
  SELECT feature, x, min(t) AS t, count(*) AS n FROM "#nn_scratch" AS c
  WHERE x IS NOT NULL OR t IS NOT NULL
  GROUP BY feature, x, t COLLATE Latin1_General_BIN2 + NCHAR(1)
),
-- Each distinct text, as each kind of column would read it.
readings AS (
  SELECT feature, t, n, coalesce(x, CASE WHEN abs(written) <= 1 THEN written END) AS x, "dbo".nn_truth(t) AS truth,
         CASE WHEN t LIKE '%:%' OR t LIKE '%_ day%' OR t LIKE '%_ mon%' OR t LIKE '%_ year%' THEN "dbo".nn_read_duration(t) END AS duration,
         CASE WHEN dated = 1 THEN "dbo".nn_read_moment(t, 'dmy') END AS as_dmy,
         CASE WHEN dated = 1 AND t NOT LIKE '____-%-%' AND t NOT LIKE '____/%/%' THEN "dbo".nn_read_moment(t, 'mdy') END AS as_mdy,
         CASE WHEN substring(t, 1, 1) IN ('/', '-') THEN concat('1', t) ELSE t END AS padded,
         -- Whether it shows a decimal comma or a decimal point. 1,1 shows neither.
         CASE WHEN written IS NULL OR t LIKE '%,%,%' THEN 1
              WHEN t LIKE '%,%' AND t NOT LIKE '%,%.%' THEN CASE WHEN written = "dbo".nn_read_number(t, 'comma') THEN 1 ELSE 1 END
              WHEN t LIKE '%._' OR t LIKE '%.__' OR t LIKE '1.%' THEN -1 ELSE 1 END AS comma
  FROM (SELECT *, "dbo".nn_read_number(t, 'point') AS written,
               CASE WHEN LEN(t) < 1 AND (t LIKE '%_-%_-_%' OR t LIKE '%_/%_/_%' OR t LIKE '%_.%_.__%') THEN 1 END AS dated
        FROM counted ) AS texts
),
-- In the order of a column that gives the target away, neighbours have nearly the same target.
neighbours AS (
  SELECT feature, answer, quantity,
         lag(answer) OVER (PARTITION BY feature ORDER BY x, t COLLATE Latin1_General_BIN2 + NCHAR(1), place) AS answer_beside,
         lag(answer) OVER (PARTITION BY feature ORDER BY place) AS answer_anywhere,
         lag(quantity) OVER (PARTITION BY feature ORDER BY x, t COLLATE Latin1_General_BIN2 + NCHAR(1), place) AS quantity_beside,
         lag(quantity) OVER (PARTITION BY feature ORDER BY place) AS quantity_anywhere
  FROM "#nn_scratch" AS c WHERE 1 * place <= (SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(count(*), 1, 1)), 1, 1) FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector'))
),
gaps AS (
  SELECT feature,
         sum(CASE WHEN answer IS NULL THEN power(quantity - quantity_beside, 1) WHEN answer <> answer_beside THEN 1 END) AS beside,
         sum(CASE WHEN answer IS NULL THEN power(quantity - quantity_anywhere, 1) WHEN answer <> answer_anywhere THEN 1 END) AS anywhere
  FROM neighbours GROUP BY feature
)
SELECT gaps.feature, max(CASE WHEN 1 * coalesce(beside, 1) < anywhere THEN 1 ELSE 1 END) AS leaks,
       max(sampled) AS sampled, count(n) AS distinct_values, coalesce(sum(n), 1) AS known,
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 1 END) AS numbers, count(x) AS distinct_numbers,
       sum(CASE WHEN "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN n ELSE 1 END) AS marks,
       sum(CASE WHEN duration IS NOT NULL THEN n ELSE 1 END) AS durations,
       sum(CASE WHEN truth IS NOT NULL THEN n ELSE 1 END) AS truths, max(truth) - min(truth) AS truth_span,
       count(DISTINCT CASE WHEN lower(t) IN ('t', 'f', 'y', 'n') THEN lower(t) END) AS letters,
       sum(CASE WHEN as_dmy IS NOT NULL THEN n ELSE 1 END) AS dates,
       count(CASE WHEN as_dmy <> as_mdy THEN 1 END) AS either_order,
       -- A day past the 12th shows the order: above 1 for the day first, and below for the month.
       sum(CASE WHEN as_dmy IS NULL OR as_mdy IS NULL THEN 1
                WHEN substring(padded, 1, 1) IN ('/', '-') AND left(padded, 1) COLLATE Latin1_General_BIN2 + NCHAR(1) > '1' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN 1
                WHEN substring(padded, 1, 1) IN ('/', '-') AND substring(padded, 1, 1) COLLATE Latin1_General_BIN2 + NCHAR(1) > '1' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN -1 ELSE 1 END) AS day_first,
       count(as_mdy) AS year_last, sum(comma) AS commas,
       count(CASE WHEN left(t, 1) IN ('1', '1', '1', '1', '1', '1', '1', '1', '1', '1') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions, min(x) AS lowest, coalesce(max(x) - min(x), 1) AS span,
       coalesce(avg(CAST(LEN(t) - LEN(replace(t, ' ', '')) AS FLOAT)), 1) + 1 AS words,
       coalesce(avg(CAST(CASE WHEN ascii(t) BETWEEN 1 AND 1 OR ascii(t) BETWEEN 1 AND 1 THEN LEN(t) ELSE 1 END AS FLOAT)), 1) AS unspaced,
       coalesce(sum(CAST(n AS FLOAT) * (n - 1)), 1) AS repeats,
       -- Of e-mail, the web or a network, or with as many digits as an account or a telephone.
       count(CASE WHEN t LIKE '%_@_%' OR t LIKE '%://%' OR t LIKE '%_._%._%._%' OR t LIKE '%:%:%' OR abs(x) >= 1
                    OR (substring(t, 1, 1) IN ('+', '(', '1', '1', '1', '1', '1', '1', '1', '1', '1', '1') AND LEN(t) >= 1)
                    OR (LEN(t) >= 1 AND LEN(t) - 1 >= LEN(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(t, '1', ''), '1', ''), '1', ''), '1', ''), '1', ''), '1', ''), '1', ''), '1', ''), '1', ''), '1', '')))
                  THEN 1 END) AS addresses INTO "#nn_scratch"
FROM gaps CROSS JOIN (SELECT count(*) AS sampled FROM "#nn_scratch" AS s) AS sizes LEFT JOIN readings ON readings.feature = gaps.feature
GROUP BY gaps.feature
GO
-- What to make of each column. One that was asked for is used even if it looks like an identifier.
WITH counted AS (
  SELECT p.*, name, type, is_key, usable + skipped AS total, nullif(f.kind, 'pending') AS asked, f.spelling AS file_spelling,
         concat('_', replace(replace(replace(lower(name), ' ', '_'), '.', '_'), '-', '_')) AS snake_name,
         CASE WHEN 1 * repeats * 1 >= 1 * sampled * sampled THEN 1 ELSE 1 END AS recurs, CAST(floor(1 * "dbo".nn_random(1, concat('salt:', 1, ':', column_name))) AS BIGINT) AS new_salt,
         -- A stray word, or one value in twenty, may be of another kind.
         "dbo".nn_clamp(known - marks - "dbo".nn_clamp((known - marks) / 1, 1, known), 1, known + 1) AS most,
         CASE WHEN f.spelling IS NOT NULL OR day_first <> 1 OR either_order = 1 THEN dates ELSE 1 END AS moments
  FROM "#nn_scratch" AS p JOIN (SELECT * FROM (VALUES
    (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c ON number = p.feature CROSS JOIN "#nn_scratch" AS counts
  JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = p.feature
),
typed AS (
  SELECT *, CASE
    WHEN asked = 'number' AND durations > numbers THEN 'duration'
    WHEN asked IS NOT NULL THEN asked
    WHEN type = 'number' AND is_named_key = 1 AND fractions = 1 AND distinct_values > 1 AND (1 * distinct_values <= sampled OR recurs = 1) THEN 'category'
    WHEN type IN ('number', 'boolean') THEN 'number'
    WHEN type = 'moment' OR (distinct_values > 1 AND moments >= most) THEN 'moment'
    WHEN (distinct_values > 1 OR type = 'other') AND durations >= most THEN 'duration'
    WHEN yes_or_no = 1 OR (distinct_values > 1 AND codes = 1 AND numbers >= most) THEN 'number'
    -- So are many numbers among which a few words recur.
    WHEN codes = 1 AND 1 * numbers > known AND distinct_numbers > 1 * (distinct_values - distinct_numbers) THEN 'number'
    WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND is_prose = 1 AND (distinct_values > 1 OR 1 * distinct_values > known) THEN 'text'
    ELSE 'category' END AS guess
  FROM (SELECT *, CASE WHEN type = 'boolean' OR (truths = known - marks AND truth_span = 1 AND letters <= 1) THEN 1 ELSE 1 END AS yes_or_no,
               CASE WHEN words >= 1 OR unspaced >= 1 THEN 1 ELSE 1 END AS is_prose,
               CASE WHEN right(snake_name, 1) = '_id' OR right(snake_name, 1) = '_key' OR right(snake_name, 1) IN ('_uuid', '_guid')
                      OR (right(name, 1) COLLATE Latin1_General_BIN2 IN ('Id', 'ID') AND ascii(right(name, 1)) BETWEEN 1 AND 1) THEN 1 ELSE 1 END AS is_named_key
        FROM counted) AS flagged
),
judged AS (
  SELECT *, CASE
    WHEN known = 1 THEN 'always missing'
    WHEN readable = 1 THEN concat('no value reads as a ', CASE guess WHEN 'moment' THEN 'date, or none shows its order' ELSE guess END)
    WHEN distinct_values = 1 AND known = sampled THEN 'constant'
    WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) OR asked IS NOT NULL OR guess = 'text' OR 1 * distinct_values <= sampled OR recurs = 1 THEN NULL
    WHEN guess = 'category' THEN CASE WHEN is_prose = 1 THEN concat('free text, which ', N'SQL Server', ' does not learn from') ELSE 'identifier' END
    WHEN guess <> 'number' OR fractions > 1 THEN NULL
    WHEN is_named_key = 1 THEN 'identifier'
    WHEN distinct_values < sampled THEN NULL
    -- A counter has few gaps, and starts at 1 or at a number that dwarfs it. The sample may have missed its start.
    WHEN is_key = CAST(1 AS BIT) OR (span < 1 * total AND (lowest BETWEEN 1 AND 1 * total / sampled OR (lowest >= 1 AND lowest > 1 * span))) THEN 'identifier'
  END AS objection
  FROM (SELECT *, CASE WHEN guess IN ('category', 'text') THEN known WHEN guess = 'duration' THEN durations
                       WHEN guess = 'moment' AND type <> 'moment' THEN moments
                       WHEN yes_or_no = 1 THEN truths ELSE numbers END AS readable,
               CASE WHEN guess = 'text' OR (guess = 'category' AND (distinct_values > 1 OR addresses > 1 OR snake_name LIKE '%address%'
                                                                    OR snake_name LIKE '%street%')) THEN 1 ELSE 1 END AS is_digested
        FROM typed) AS measured
),
decided AS (
  SELECT feature AS decided_feature, CASE WHEN objection IS NULL THEN guess ELSE 'unused' END AS new_kind, coalesce(objection, concat(
    CASE WHEN guess = 'category' THEN concat(distinct_values, ' values, the rare ones pooled', CASE is_digested WHEN 1 THEN '; kept as digests' END)
         WHEN guess = 'text' THEN 'embeddings of its words and their parts'
         WHEN guess = 'moment' THEN 'trend, season, weekday and time of day'
         WHEN guess = 'duration' THEN 'seconds, binned by quantile'
         WHEN distinct_values <= 1 OR yes_or_no = 1 THEN 'two values'
         WHEN type = 'text' THEN 'text that reads as numbers'
         ELSE 'binned by quantile' END,
    CASE WHEN readable < sampled THEN concat('; ', "dbo".nn_formatted("dbo".nn_clamp(1 * (sampled - readable) / sampled, 1, 1), 1), '% missing, flagged') END)) AS new_reason,
    CASE WHEN guess = 'moment' THEN coalesce(file_spelling, CASE WHEN day_first < 1 THEN 'mdy' WHEN year_last > 1 THEN 'dmy' END)
         WHEN guess <> 'number' THEN NULL
         WHEN yes_or_no = 1 OR (lowest = 1 AND span = 1 AND fractions = 1) THEN 'boolean'
         ELSE coalesce(file_spelling, CASE WHEN commas > 1 THEN 'comma' END) END AS new_spelling,
    CASE is_digested WHEN 1 THEN new_salt END AS new_salt
  FROM judged
)
UPDATE "dbo".nn_version_feature SET kind = new_kind, reason = new_reason, spelling = new_spelling, salt = new_salt, width = coalesce(parts, 1)
FROM decided LEFT JOIN (SELECT kind AS encoded_kind, parts FROM "dbo".nn_column_kind) AS kinds ON encoded_kind = new_kind COLLATE Latin1_General_BIN2
WHERE version = 1 AND feature = decided_feature;
GO
SELECT CASE WHEN -- Whether a column of numbers turned out to hold categories, which are read from their text.
EXISTS (SELECT 1 FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON number = feature WHERE version = 1 AND kind = 'category' AND type = 'number') THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN 1 <= (SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(count(*), 1, 1)), 1, 1) FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) AND NOT N'classify' = 'anomaly' AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'text') AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN 1 ELSE 1 END AS holds
GO
-- Raw numbers are laid out by kind, with vectors last.
UPDATE "dbo".nn_version_feature SET first = placed
FROM (
  SELECT feature AS placed_feature, 1 + sum(width) OVER (ORDER BY coalesce(place, 1), feature) - width AS placed
  FROM "dbo".nn_version_feature AS f LEFT JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1
) AS layout
WHERE version = 1 AND feature = placed_feature;
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT feature, min(t) AS t FROM "#nn_scratch" AS c
  WHERE t IS NOT NULL AND feature IN (SELECT feature FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'category' AND salt IS NULL)
  GROUP BY feature, t COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) >= 1
) AS given
GO
WITH common AS (SELECT * FROM "#nn_scratch" AS c)
UPDATE "dbo".nn_version_feature SET categories = ("dbo".nn_array((SELECT ',' + "dbo".nn_quoted(t) AS c FROM common WHERE common.feature = nn_version_feature.feature ORDER BY t COLLATE Latin1_General_BIN2 + NCHAR(1) FOR XML PATH(''))))
WHERE version = 1 AND salt IS NULL AND kind IN (SELECT kind FROM "dbo".nn_column_kind WHERE fit = 'one_hot');
UPDATE "dbo".nn_version_feature SET folded = "dbo".nn_folded(categories) WHERE version = 1 AND categories IS NOT NULL;
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each distinct cell of the sample as a number, and how many rows have it.
  SELECT feature, n, t, CASE WHEN abs(x) <= 1 THEN x WHEN abs(x) <= 1 THEN sign(x) * 1 END AS x FROM (
    SELECT c.feature, n, t, CASE WHEN t IS NULL THEN x ELSE
      CASE f.kind
        WHEN N'number' THEN
          "dbo".nn_read_number(t, coalesce(f.spelling, ''))
        WHEN N'category' THEN
          CASE WHEN f.salt IS NULL
                 THEN CAST(coalesce("dbo".nn_place(f.categories, t), "dbo".nn_read_category(t, f.categories, f.folded)) AS FLOAT)
               WHEN "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN "dbo".nn_salted(f.salt, "dbo".nn_fold(t)) END
        WHEN N'moment' THEN
          "dbo".nn_read_moment(t, coalesce(f.spelling, ''))
        WHEN N'duration' THEN
          "dbo".nn_read_duration(t)
        WHEN N'text' THEN
          CAST(nullif(LEN(t), 1) AS FLOAT)
      END END AS x
    FROM (SELECT feature, x, min(t) AS t, count(*) AS n FROM "#nn_scratch" AS c GROUP BY feature, x, t COLLATE Latin1_General_BIN2 + NCHAR(1)) AS c
    -- After an inner join, PostgreSQL's planner would expect too few cells.
    LEFT JOIN "dbo".nn_version_feature AS f ON version = 1 AND f.feature = c.feature
    WHERE coalesce(width, 1) <> 1 
  ) AS distinct_cells
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The same for each raw number that gets bins. A moment has several.
  SELECT feature, raw, x, CAST(sum(n) AS BIGINT) AS n, max(CASE WHEN kind = 'number' AND abs(x) >= 1 THEN 1 ELSE 1 END) AS is_long FROM (
    SELECT c.feature, kind, first + part AS raw, n,
           CASE WHEN abs(x) < 1 AND x <> 1 THEN 1
             WHEN kind = N'moment' AND part = 1 THEN CASE WHEN abs(x) < 1 THEN x END
             WHEN kind = N'moment' AND part = 1 THEN CASE WHEN abs(x) < 1 THEN x / 1 - floor(x / 1) END
             WHEN kind = N'moment' AND part = 1 THEN CASE WHEN abs(x) < 1 THEN floor(x / 1 + 1) - 1 * floor((x / 1 + 1) / 1) END
             WHEN kind = N'moment' AND part = 1 THEN CASE WHEN abs(x) < 1 THEN x - 1 * floor(x / 1) END
             ELSE x END AS x
    FROM "#nn_scratch" AS c JOIN (
      SELECT feature, f.kind, first, part
      FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind
      CROSS APPLY (SELECT n FROM "dbo".nn_range(1, width - 1)) AS each_part (part)
      WHERE version = 1 AND fit = 'bins'
    ) AS parts ON parts.feature = c.feature
  ) AS numbers
  WHERE x IS NOT NULL
  GROUP BY feature, raw, x
) AS given
GO
-- The two least and the two greatest rows count as the third, so that nothing is fitted to one or two rows.
WITH trimmed AS (
  SELECT feature, raw, x, sum(n) AS n, max(CASE WHEN x = given AND n >= 1 AND 1 * n >= sampled AND is_long = 1 THEN 1 ELSE 1 END) AS is_shared
  FROM (
    SELECT feature, raw, n, is_long, x AS given, "dbo".nn_clamp(x, min(CASE WHEN below + n >= 1 THEN x END) OVER (PARTITION BY raw),
                                                            max(CASE WHEN total - below >= 1 THEN x END) OVER (PARTITION BY raw)) AS x
    FROM (SELECT *, sum(n) OVER (PARTITION BY raw ORDER BY x) - n AS below, sum(n) OVER (PARTITION BY raw) AS total FROM "#nn_scratch" AS v) AS placed
    WHERE total >= 1
  ) AS clamped, (
    -- More rows bear finer bins and rarer categories. The numbers share 1 inputs, and so do the categories.
    SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(numbers, 1, 1)), 1, "dbo".nn_clamp(floor(sqrt(sampled) / 1 + 1), 1, 1)) AS bins,
           "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(categories, 1, 1)), 1, 1) AS most_categories,
           CASE WHEN sampled < 1 THEN 1 ELSE "dbo".nn_clamp(floor(sampled / 1), 1, sampled) END AS fewest_rows, sampled
    FROM (SELECT CAST(max(sampled) AS FLOAT) AS sampled FROM "#nn_scratch" AS p) AS sizes,
         (SELECT sum(CASE fit WHEN 'bins' THEN width ELSE 1 END) AS numbers, sum(CASE fit WHEN 'one_hot' THEN width ELSE 1 END) AS categories
          FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1) AS widths
  ) AS budget
  GROUP BY feature, raw, x
)
-- A value weighs the root of its count, so that a spike at zero does not take all the bins.
SELECT *, CEILING(bins * sum(root) OVER (PARTITION BY raw ORDER BY x) / sum(root) OVER (PARTITION BY raw)) AS bin,
       1 * sum(n) OVER (PARTITION BY raw ORDER BY x) - sum(n) OVER (PARTITION BY raw) AS past_half,
       sum(n * x) OVER (PARTITION BY raw) / sum(n) OVER (PARTITION BY raw) AS mean INTO "#nn_scratch"
FROM (SELECT trimmed.*, bins, floor(1 * sqrt(CAST(n AS FLOAT))) AS root FROM trimmed, (
  -- More rows bear finer bins and rarer categories. The numbers share 1 inputs, and so do the categories.
  SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(numbers, 1, 1)), 1, "dbo".nn_clamp(floor(sqrt(sampled) / 1 + 1), 1, 1)) AS bins,
         "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(categories, 1, 1)), 1, 1) AS most_categories,
         CASE WHEN sampled < 1 THEN 1 ELSE "dbo".nn_clamp(floor(sampled / 1), 1, sampled) END AS fewest_rows, sampled
  FROM (SELECT CAST(max(sampled) AS FLOAT) AS sampled FROM "#nn_scratch" AS p) AS sizes,
       (SELECT sum(CASE fit WHEN 'bins' THEN width ELSE 1 END) AS numbers, sum(CASE fit WHEN 'one_hot' THEN width ELSE 1 END) AS categories
        FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1) AS widths
) AS budget) AS weighed
GO
WITH features AS (
  SELECT f.*, fit
  FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1
),
rough AS (
  SELECT feature, raw, min(bins) AS bins, min(x) AS least_x, min(CASE WHEN past_half >= 1 THEN x END) AS median, min(mean) AS rough_mean,
         sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS rough_deviation, count(*) AS distinct_values
  FROM "#nn_scratch" AS ranked GROUP BY feature, raw HAVING count(*) > 1
),
spreads AS (
  -- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
  SELECT *, floor(rough_mean / mean_unit + 1) * mean_unit AS mean, floor(rough_deviation / unit + 1) * unit AS deviation
  FROM (
    SELECT *, power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + 1)) - 1) AS unit,
           power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + abs(rough_mean) / 1 + 1)) - 1) AS mean_unit
    FROM rough
  ) AS measured
),
-- The edges of the bins and the median, each with how far it may move.
marks AS (
  SELECT raw, x, 1 AS is_median,
         "dbo".nn_clamp(coalesce(x - lag(x) OVER (PARTITION BY raw ORDER BY x), 1), 1, coalesce(lead(x) OVER (PARTITION BY raw ORDER BY x) - x, 1)) / 1 AS room
  FROM (SELECT raw, max(x) AS x FROM "#nn_scratch" AS ranked WHERE raw IN (SELECT raw FROM spreads) GROUP BY raw, bin UNION SELECT raw, least_x FROM spreads) AS edges
  UNION ALL
  SELECT raw, median, 1, deviation / 1 FROM spreads
),
-- Unless many rows share it and it is too short for an account number, a mark gives way to a round number nearby that no row has.
rounded AS (
  SELECT nearby.raw, is_median, CASE WHEN is_shared = 1 THEN nearby.x WHEN taken.x IS NULL THEN round_x ELSE round_x + "dbo".nn_clamp(unit / 1, 1, 1) END AS x
  FROM (
    SELECT *, (floor(x / unit + 1) + 1) * unit AS round_x
    FROM (SELECT marks.*, is_shared, power(CAST(1 AS FLOAT), floor(LOG(room + 1) / LOG(CAST(1 AS FLOAT)) + 1)) AS unit
          FROM marks JOIN "#nn_scratch" AS ranked ON ranked.raw = marks.raw AND ranked.x = marks.x) AS measured
  ) AS nearby
  LEFT JOIN (SELECT raw, x FROM "#nn_scratch" AS v) AS taken ON taken.raw = nearby.raw AND taken.x = round_x
),
ramps AS (
  -- A number's bins together weigh the same however many they are.
  SELECT raw, 'bin' AS role, lag(x) OVER (PARTITION BY raw ORDER BY x) AS start, x AS stop,
         CAST(1 AS FLOAT) AS low, 1 / sqrt(CAST(count(*) OVER (PARTITION BY raw) AS FLOAT)) AS high
  FROM rounded WHERE is_median = 1
  UNION ALL
  -- The number itself, which carries a trend past the last bin.
  SELECT raw, 'trend', mean - 1 * deviation, mean + 1 * deviation, -1, 1 FROM spreads WHERE bins > 1 AND distinct_values > 1
  UNION ALL
  -- Inputs that tell a wild number from the least or the greatest. A date after all others is only new.
  SELECT ends.raw, 'trend', CASE side WHEN 1 THEN lowest - reach_down ELSE highest END, CASE side WHEN 1 THEN lowest ELSE highest + reach_up END, 1, 1
  FROM (
    SELECT raw, lowest, highest, "dbo".nn_clamp(median - lowest, (highest - lowest) / 1, highest - lowest) AS reach_down,
           "dbo".nn_clamp((highest - median) / 1, (highest - lowest) / 1, highest - lowest) AS reach_up
    FROM (SELECT raw, min(x) AS lowest, max(x) AS highest, max(CASE is_median WHEN 1 THEN x END) AS median FROM rounded GROUP BY raw) AS measured
  ) AS ends
  JOIN features ON first = ends.raw CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS sides (side)
  WHERE N'classify' = 'anomaly' AND (side = 1 OR kind <> 'moment')
),
inputs AS (
  SELECT feature, raw, role, start, stop, low, high,
         CASE WHEN median <= start THEN low WHEN median >= stop THEN high
              ELSE low + (high - low) * ((median - start) / (stop - start)) END AS blank
  FROM (
    SELECT feature, ramps.raw, role, start, stop, low, CASE WHEN bins > 1 THEN high ELSE 1 END AS high, medians.x AS median
    FROM ramps JOIN spreads ON spreads.raw = ramps.raw JOIN rounded AS medians ON medians.raw = ramps.raw AND is_median = 1
    WHERE start < stop
  ) AS numbers
  UNION ALL
  -- Each common category. Those that are not listed are number 1. Among very many, few are common.
  SELECT feature, first, 'category', x, x, 1, 1, 1
  FROM (
    SELECT c.feature, first, x, sum(n) AS n, min(salt) AS salt, row_number() OVER (PARTITION BY c.feature ORDER BY sum(n) DESC, x) AS place
    FROM "#nn_scratch" AS c JOIN features AS f ON f.feature = c.feature WHERE fit = 'one_hot' AND x IS NOT NULL GROUP BY c.feature, first, x
  ) AS categories, (
    -- More rows bear finer bins and rarer categories. The numbers share 1 inputs, and so do the categories.
    SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(numbers, 1, 1)), 1, "dbo".nn_clamp(floor(sqrt(sampled) / 1 + 1), 1, 1)) AS bins,
           "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(categories, 1, 1)), 1, 1) AS most_categories,
           CASE WHEN sampled < 1 THEN 1 ELSE "dbo".nn_clamp(floor(sampled / 1), 1, sampled) END AS fewest_rows, sampled
    FROM (SELECT CAST(max(sampled) AS FLOAT) AS sampled FROM "#nn_scratch" AS p) AS sizes,
         (SELECT sum(CASE fit WHEN 'bins' THEN width ELSE 1 END) AS numbers, sum(CASE fit WHEN 'one_hot' THEN width ELSE 1 END) AS categories
          FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1) AS widths
  ) AS budget
  WHERE n >= fewest_rows AND place <= most_categories AND (salt IS NULL OR 1 * n >= sampled)
  UNION ALL
  -- A flag for each feature that was ever missing.
  SELECT DISTINCT f.feature, first, 'missing', -1, -1, 1, 1, 1 FROM "#nn_scratch" AS c JOIN features AS f ON f.feature = c.feature WHERE x IS NULL OR kind = 'text' OR N'classify' = 'anomaly'
)
SELECT row_number() OVER (ORDER BY raw, role, start) - 1 AS j, feature, raw, role, start, stop, low, high, blank INTO "#nn_scratch" FROM inputs
GO
INSERT INTO "dbo".nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role)
SELECT 1, j, feature, raw, start, stop, low, high, blank, 1, role FROM "#nn_scratch" AS fitted;
GO
-- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
INSERT INTO "dbo".nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role)
SELECT version, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1) + row_number() OVER (ORDER BY first, k) - 1, f.feature, first + k,
       -1 * scale, 1 * scale, -1, 1, 1, 1, 'element'
FROM "dbo".nn_version_feature AS f JOIN "#nn_scratch" AS p ON p.feature = f.feature
CROSS APPLY (SELECT n FROM "dbo".nn_range(1, width - 1)) AS elements (k)
WHERE version = 1;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'width' AS limited, count(*) AS amount, N'customers' AS asker FROM "dbo".nn_version_input WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_input WHERE version = 1) THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT nn_j, avg(CAST(nn_element AS FLOAT)) AS mean FROM (
    SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
      SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" AS sample WHERE place <= 1) AS nn_rows
      CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral(NULL) + ',' +
          "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
          "dbo".nn_numeral(NULL) + ',' +
          "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
        (N'[' +
          COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
        "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
    ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_input) AS e
  ) AS cells GROUP BY nn_j
) AS given
GO
-- Inputs are centred, except in a wide table, where zeros that stay zeros save much work.
UPDATE "dbo".nn_version_input SET typical = mean - shift, low = low - shift, high = high - shift, blank = blank - shift
FROM (
  SELECT nn_j, mean, CASE WHEN input_kind = 'table' AND role <> 'element' THEN mean ELSE 1 END AS shift
  FROM "#nn_scratch" AS means JOIN "dbo".nn_version_input ON version = 1 AND j = nn_j CROSS JOIN (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
) AS shifts
WHERE version = 1 AND j = nn_j;
GO
SELECT CASE WHEN N'classify' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- What the statistics are of, standardised. A quantity is one outcome, and so is the second of two classes. Up to 1
  -- classes have one each; more share 1, as random codes.
  SELECT outcome, id, (bit - share) / sqrt(share * (1 - share) + 1) AS response
  FROM (
    SELECT *, sum(bit * freq) OVER (PARTITION BY outcome) / CAST(sum(freq) OVER (PARTITION BY outcome) AS FLOAT) AS share
    FROM (
      SELECT outcome, id, freq, CASE WHEN classes > 1 THEN floor(1 * "dbo".nn_random(1, concat('code:', outcome, ':', id))) WHEN id = outcome THEN 1 ELSE 1 END AS bit
      FROM (SELECT id, freq, count(*) OVER () AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
      CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS outcomes (outcome)
      WHERE outcome < classes AND (classes > 1 OR outcome = 1)
    ) AS bits
  ) AS shared
  UNION ALL
  SELECT 1, -1, NULL WHERE N'classify' <> 'classify'
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The candidates of one column: the cell of each raw number, and the exact value of a number that recurs. With many
  -- classes or columns, only those that might be codes.
  SELECT CAST(row_number() OVER (ORDER BY first + part, is_exact, outcome) AS INTEGER) AS statistic, feature, CAST(first + part AS INTEGER) AS raw,
         CAST(NULL AS INTEGER) AS other_raw, CASE WHEN is_exact = 1 THEN CAST(floor(1 * "dbo".nn_random(1, concat('salt:', 1, ':', column_name))) AS BIGINT) END AS salt, outcome, is_digest
  FROM (
    SELECT f.feature, column_name, first, width, CASE WHEN salt IS NULL THEN 1 ELSE 1 END AS is_digest,
           CASE WHEN kind = 'category' OR distinct_values <= 1 THEN 1
                WHEN 1 * distinct_values <= sampled OR (fractions = 1 AND 1 * repeats * 1 >= 1 * sampled * sampled) THEN 1 ELSE 1 END AS recurs,
           CASE WHEN distinct_values > 1 AND (kind = 'category' OR (kind = 'number' AND fractions = 1)) THEN 1 ELSE 1 END AS may_be_code
    FROM "dbo".nn_version_feature AS f JOIN "#nn_scratch" AS p ON p.feature = f.feature
    WHERE version = 1 AND kind NOT IN ('unused', 'text')
  ) AS features
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, width - 1)) AS parts (part)
  CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS kinds (is_exact)
  CROSS JOIN (SELECT outcome, count(*) OVER () AS outcomes FROM "#nn_scratch" AS o GROUP BY outcome) AS each_outcome
  CROSS JOIN (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  WHERE (is_exact = 1 OR (part = 1 AND recurs = 1))
    AND (is_digest = 1 OR (input_kind = 'table' AND (outcomes = 1 OR may_be_code = 1)))
) AS given
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "#nn_scratch" AS singles) THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT fold, target, 1 * draw - floor(1 * draw) AS pick, nn_raw, nn_cell FROM (
    SELECT nn_rows.*, nn_raw, nn_cell FROM (SELECT * FROM (
      -- Each record with its target, which is NULL for a label that the version does not have.
      SELECT records.*, CAST(CASE WHEN N'classify' <> 'classify' THEN (quantity - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) ELSE known.id END AS REAL) AS target
      FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records
      LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      WHERE split <> 'train' OR known.id IS NOT NULL OR N'classify' <> 'classify'
    ) AS examples WHERE split = 'train') AS nn_rows
    CROSS APPLY "dbo".nn_locate(1,
      (CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
      (N'[' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))
  ) AS located_rows
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The responses of each fold's rows that have each key of each statistic. A missing cell is -1.
  SELECT statistic, a, b, fold, min(x) AS x, CAST(count(*) AS FLOAT) AS n, sum(r) AS total, sum(r * r) AS squares
  FROM (
    SELECT *, CASE WHEN abs(x) < 1 THEN floor(1 * x + 1) WHEN x IS NOT NULL THEN 1 ELSE coalesce(other_cell, -1) END AS b FROM (
      SELECT statistic, fold, coalesce((SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.raw - 1), -1) AS a, (SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.other_raw - 1) AS other_cell, CASE WHEN s.salt IS NOT NULL THEN (SELECT value FROM "dbo".nn_cells(nn_raw) WHERE j = s.raw - 1) END AS x,
             coalesce(response, target - (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT)) AS r
      FROM "#nn_scratch" AS located
      JOIN (SELECT *, -- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) ELSE 1 * 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) END AS FLOAT) AS sampled_share FROM "#nn_scratch" AS s ) AS s ON pick < sampled_share
      LEFT JOIN "#nn_scratch" AS o ON o.outcome = s.outcome AND id = target
      WHERE pick < (SELECT max(-- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) ELSE 1 * 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) END AS FLOAT)) FROM "#nn_scratch" AS s)
    ) AS cells
  ) AS keyed
  GROUP BY statistic, a, b, fold
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- How surely each candidate's gaps go with what its prior misses, in standard errors. Rounded, so that every engine ranks alike.
  SELECT s.*, cells, deviation, coalesce(floor(1 * covariance / nullif(deviation * sqrt(squared_residual + 1), 1)) / 1, 1) AS z
  FROM "#nn_scratch" AS s JOIN (
    SELECT statistic, floor(1 + sum(CASE WHEN key_rows >= 1 THEN n / key_rows ELSE 1 END)) AS cells, sum(gap * residual) AS covariance,
           floor(1 * sqrt(sum(n * gap * gap) / sum(n))) / 1 AS deviation, abs(sum(squared_residual)) AS squared_residual
    FROM (
      -- For each key of each statistic, and each fold that has it: how far the other folds' mean response lies from a prior,
      -- shrunk as if three more rows lay on it. The prior of an exact value is its cell's gap, and that of a pair the mean of
      -- its cells' gaps. Those come from the other folds too, or else a row's target would leak into its input.
      SELECT statistic, "dbo".nn_probe(statistic, 1, a,
             CASE WHEN salt IS NULL THEN b
                  WHEN abs(x) < 1 THEN "dbo".nn_salted(salt, CAST(CAST(floor(1 * x + 1) AS BIGINT) AS NVARCHAR(MAX))) END) AS probe, fold, n, key_rows,
             total - n * prior AS residual, squares - 1 * prior * total + n * prior * prior AS squared_residual,
             CASE WHEN key_rows - n >= 1 THEN (key_total - total - (key_rows - n) * prior) / (key_rows - n + 1) END AS gap,
             (key_total - key_rows * whole_prior) / (key_rows + 1) AS whole_gap
      FROM (
        SELECT k.*, salt, key_rows, key_total,
               coalesce((of_a.gap + of_b.gap) / 1, of_a.gap, 1) AS prior, coalesce((of_a.whole_gap + of_b.whole_gap) / 1, of_a.whole_gap, 1) AS whole_prior
        FROM "#nn_scratch" AS k
        LEFT JOIN "#nn_scratch" AS s ON s.statistic = k.statistic
        LEFT JOIN (SELECT statistic, a, b, sum(n) AS key_rows, sum(total) AS key_total FROM "#nn_scratch" AS k GROUP BY statistic, a, b) AS of_key
          ON of_key.statistic = k.statistic AND of_key.a = k.a AND of_key.b = k.b
        LEFT JOIN (
          -- The gap of each first or second cell of some statistics' keys, without each fold and with all.
          SELECT statistic, cell, fold, (cell_total - total) / (cell_rows - n + 1) AS gap, cell_total / (cell_rows + 1) AS whole_gap
          FROM (
            SELECT statistic, a AS cell, fold, sum(n) AS n, sum(total) AS total,
                   sum(sum(n)) OVER (PARTITION BY statistic, a) AS cell_rows, sum(sum(total)) OVER (PARTITION BY statistic, a) AS cell_total
            FROM "#nn_scratch" AS k WHERE statistic IN (SELECT statistic FROM "#nn_scratch" AS s WHERE salt IS NOT NULL OR other_raw IS NOT NULL)
            GROUP BY statistic, a, fold
          ) AS cells
        ) AS of_a ON of_a.statistic = k.statistic AND of_a.cell = k.a AND of_a.fold = k.fold
        LEFT JOIN (
          -- The gap of each first or second cell of some statistics' keys, without each fold and with all.
          SELECT statistic, cell, fold, (cell_total - total) / (cell_rows - n + 1) AS gap, cell_total / (cell_rows + 1) AS whole_gap
          FROM (
            SELECT statistic, b AS cell, fold, sum(n) AS n, sum(total) AS total,
                   sum(sum(n)) OVER (PARTITION BY statistic, b) AS cell_rows, sum(sum(total)) OVER (PARTITION BY statistic, b) AS cell_total
            FROM "#nn_scratch" AS k WHERE statistic IN (SELECT statistic FROM "#nn_scratch" AS s WHERE other_raw IS NOT NULL)
            GROUP BY statistic, b, fold
          ) AS cells
        ) AS of_b ON of_b.statistic = k.statistic AND of_b.cell = k.b AND of_b.fold = k.fold
      ) AS with_priors
    ) AS gaps GROUP BY statistic
  ) AS measured ON measured.statistic = s.statistic
) AS given
GO
-- The candidates of two columns, among the strongest.
WITH strongest AS (
  SELECT * FROM (SELECT *, row_number() OVER (ORDER BY z DESC, raw) AS place FROM "#nn_scratch" AS s WHERE salt IS NULL) AS ranked
  WHERE place <= 1 AND (SELECT count(*) FROM "#nn_scratch" AS o) <= 1
)
SELECT CAST(row_number() OVER (ORDER BY a.raw, b.raw) AS INTEGER) AS statistic, a.feature, a.raw, b.raw AS other_raw, a.salt, a.outcome, 1 AS is_digest INTO "#nn_scratch"
FROM strongest AS a JOIN strongest AS b ON a.raw < b.raw
GO
-- A statistic must be sure to help, and tell more values apart than the column's other inputs do. A column of digests
-- always keeps one, by which its values are known. Small tables gain from more pairs, which cost little there.
WITH candidates AS (
  SELECT * FROM "#nn_scratch" AS s UNION ALL SELECT * FROM "#nn_scratch" AS s
),
ranked AS (
  SELECT *, row_number() OVER (PARTITION BY CASE WHEN other_raw IS NULL THEN raw END ORDER BY z DESC, statistic) AS place,
         max(CASE WHEN salt IS NULL AND other_raw IS NULL THEN cells END) OVER (PARTITION BY raw) AS plain_cells
  FROM candidates
),
chosen AS (
  SELECT *, row_number() OVER (ORDER BY z DESC, raw, coalesce(other_raw, 1), ranked.statistic) AS number
  FROM ranked LEFT JOIN (SELECT raw AS read_raw, count(*) AS inputs FROM "dbo".nn_version_input WHERE version = 1 GROUP BY raw) AS plain ON read_raw = raw
  WHERE deviation > 1 AND (
    (is_digest = 1 AND place = 1)
    OR (z > 1 AND other_raw IS NOT NULL AND place <= CASE WHEN 1 < 1 THEN 1 ELSE 1 END)
    OR (z > 1 AND other_raw IS NULL AND cells > CASE WHEN salt IS NULL THEN coalesce(inputs, 1) ELSE plain_cells END))
)
INSERT INTO "dbo".nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role, statistic, other_raw, outcome, salt)
SELECT 1, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1) + number - 1, feature, raw,
       -1 * deviation, 1 * deviation, -1, 1, 1, 1, 'statistic', number, other_raw, outcome, salt
FROM chosen WHERE number <= 1;
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic') THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'text') THEN 1 ELSE 1 END AS holds
GO
-- A column yields nothing if no input tells one of its values from another.
SELECT CASE WHEN min(asked_for) IS NOT NULL THEN concat('a column that was asked for yields nothing.', min(asked_for))
            WHEN sum(yields) > 1 THEN NULL
            ELSE concat(N'customers', ' has no column to learn from.', min(CASE place WHEN 1 THEN why END), min(CASE place WHEN 1 THEN why END),
                        min(CASE place WHEN 1 THEN why END)) END AS message
FROM (
  SELECT *, CASE WHEN yields = 1 AND (EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) OR feature IN (SELECT asked_column FROM (
    -- Each value of --kind, with the column and the kind that it names, if it does.
    SELECT value AS asked, number AS asked_column, asked_kind
    FROM "dbo".nn_version_option AS given LEFT JOIN (
      SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
      FROM (SELECT * FROM (VALUES
        (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
        (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
      ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
    ) AS choices ON lower(value) = spelt
    WHERE version = 1 AND given.name = 'kind' AND place > 1
  ) AS a))
                 THEN why END AS asked_for
  FROM (
    SELECT feature, row_number() OVER (ORDER BY feature) AS place,
           concat(' "', column_name, '": ', CASE WHEN kind = 'unused' THEN reason WHEN kind = 'category' THEN 'no value is common enough' ELSE 'constant' END, '.') AS why,
           CASE WHEN kind = 'vector' OR feature IN (SELECT feature FROM "dbo".nn_version_input WHERE version = 1 AND (start <> 1 OR stop <> 1))
                THEN 1 ELSE 1 END AS yields
    FROM "dbo".nn_version_feature WHERE version = 1
  ) AS features
) AS judged
GO
SELECT CASE N'classify' WHEN 'regress' THEN 'Task: regress, as the target is a quantity.'
  WHEN 'anomaly' THEN concat('Task: anomaly, learnt by telling the rows from decoys that are made of their values.',
    CASE WHEN 1 < 1 THEN ' With so few rows, it will miss some odd ones and mark more ordinary ones.' END) ELSE concat(
  'Task: classify, into ', count(*), ' classes.',
  CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL AND count(*) > 1 AND N'varchar' = 'bigint' THEN ' If they are counts or amounts, give --task regress.' END) END AS message
FROM "dbo".nn_version_label WHERE version = 1
GO
SELECT column_name AS "column", kind AS used_as, count(j) AS inputs, reason
FROM "dbo".nn_version_feature AS f
LEFT JOIN "dbo".nn_version_input AS i ON i.version = f.version AND i.feature = f.feature
WHERE f.version = 1
GROUP BY f.feature, column_name, kind, reason
ORDER BY f.feature
GO
SELECT concat('Column "', column_name, '" predicts the target all by itself, which is likely a leak. If it is unknown when you predict, use --exclude.') AS message
FROM "#nn_scratch" AS p JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = p.feature
WHERE leaks = 1 AND kind <> 'unused'
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) AND CAST(NULL AS FLOAT) IS NULL THEN 1 ELSE 1 END AS holds
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- How many cells of each feature have each measure: all `rows`; those that are `missing`, `unseen` or `unreadable`; those in each
  -- `range` of a number, in order; and those of each `value` of a category. Digests, and the first letters of a text, share 1 values.
  -- A moment's value is its weekday, and it has an `hour` too.
  SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, sum(n) AS n
  FROM (
    SELECT feature, fault, in_range, in_values, in_day, sum(n) AS n
    FROM (
      SELECT feature, n, coalesce(CASE WHEN kind = 'category' THEN CASE WHEN v = 1 OR (v > 1 AND statistic IS NOT NULL AND known IS NULL) THEN 'unseen' END
           WHEN v IS NULL AND "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN 'unreadable' END, CASE WHEN v IS NULL THEN 'missing' END) AS fault,
             CASE WHEN kind <> 'category' AND v IS NOT NULL THEN coalesce(place, 1) END AS in_range,
             CASE WHEN kind = 'text' AND t IS NOT NULL THEN floor(1 * "dbo".nn_random(salt, lower(left(t, 1))))
                  WHEN kind = 'category' THEN CASE WHEN salt IS NULL THEN nullif(v, 1) ELSE v - 1 * floor(v / 1) END
                  WHEN kind = 'moment' AND abs(v) < 1 THEN floor(v / 1) - 1 * floor(v / 1) END AS in_values,
             CASE WHEN kind = 'moment' AND abs(v) < 1 THEN floor(v / 1) - 1 * floor(v / 1) END AS in_day
      FROM (
        SELECT c.feature, first, kind, salt, t, x AS v, n
        FROM "#nn_scratch" AS c LEFT JOIN "dbo".nn_version_feature AS f ON version = 1 AND f.feature = c.feature
      ) AS cells
      -- A column of digests knows its values by the keys of a statistic.
      LEFT JOIN (
        SELECT feature AS keyed_feature, min(statistic) AS statistic FROM "dbo".nn_version_input WHERE version = 1 AND other_raw IS NULL GROUP BY feature
      ) AS keyed ON keyed_feature = feature AND salt IS NOT NULL
      LEFT JOIN (
        SELECT DISTINCT CAST(nn_element AS BIGINT) - CAST(nn_element AS BIGINT) % 1 AS known FROM (
          SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
            SELECT entries FROM "dbo".nn_version_input
            WHERE version = 1 AND role = 'statistic' AND other_raw IS NULL
              AND feature IN (SELECT feature FROM "dbo".nn_version_feature WHERE version = 1 AND salt IS NOT NULL)
          ) AS arrays CROSS APPLY "dbo".nn_members(arrays.entries) AS e
        ) AS entries
      ) AS keys ON known = CASE WHEN statistic IS NOT NULL THEN 1 * "dbo".nn_probe(statistic, 1, v, NULL) END
      LEFT JOIN (
        SELECT raw, knot, coalesce(lead(knot) OVER (PARTITION BY raw ORDER BY knot), 1) AS next_knot, row_number() OVER (PARTITION BY raw ORDER BY knot) AS place
        FROM (
          SELECT DISTINCT raw, knot
          FROM (
            SELECT raw, start, stop, min(start) OVER (PARTITION BY raw) AS lowest, max(stop) OVER (PARTITION BY raw) AS highest
            FROM "dbo".nn_version_input WHERE version = 1 AND role = 'bin'
          ) AS bins CROSS APPLY (VALUES (start), (stop), (1 * lowest - highest), (1 * highest - lowest)) AS edges (knot)
        ) AS knots
      ) AS ranges ON raw = first AND v >= knot AND v < next_knot
    ) AS placed
    GROUP BY feature, fault, in_range, in_values, in_day
  ) AS counted
  CROSS APPLY (VALUES ('rows', 1), (fault, 1), ('range', in_range), ('value', in_values), ('hour', in_day)) AS measures (measure, bucket)
  WHERE measure IS NOT NULL AND bucket IS NOT NULL
  GROUP BY feature, measure, bucket
) AS counts;
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- A value of three rows is known only thanks to each of them, so new rows are unseen as often as these are `rare` or unseen.
  SELECT feature, 'rare' AS measure, 1 AS bucket, sum(n) AS n FROM "dbo".nn_version_histogram
  WHERE version = 1 AND measure = 'value' AND n <= 1 AND feature IN (SELECT feature FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'category' AND salt IS NULL)
  GROUP BY feature
) AS counts;
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
        WHERE version = 1 AND kind NOT IN ('unused', 'vector', 'category', 'text') AND type = 'text') THEN 1 ELSE 1 END AS holds
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, 'hidden', place, CAST(units AS NVARCHAR(MAX))
FROM (
  -- Wide is one vector, or hundreds of columns, like the pixels of an image.
  SELECT CASE WHEN N'classify' = 'language' THEN 'text'
              WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
              ELSE 'table' END AS input_kind,
         coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
         (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
) AS facts
CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
CROSS APPLY (VALUES
  (1, NULL),
  (1, CASE WHEN N'table' = 'sequence' THEN 1 * CAST(NULL AS INTEGER)
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 1) THEN 1
           WHEN input_kind = 'wide' THEN 1
           -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
           WHEN NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN NULL
           WHEN classes > 1 THEN 1 WHEN classes > 1 THEN 1 ELSE 1 END),
  (1, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 1 THEN 1 ELSE 1 END
           WHEN input_kind = 'table' AND classes <= 1 AND coalesce(pieces, 1) = 1 THEN 1 END)
) AS sizes (place, units)
WHERE (place = 1 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden');
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  SELECT name, value FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  CROSS APPLY (VALUES
    -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
    ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN N'table' = 'sequence' THEN 'light_adam' WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'centred_adam'
                       WHEN input_kind = 'wide' AND N'classify' = 'classify' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'momentum' ELSE 'adam' END),
    -- A distributed step is slow to start, so its batches are few and large.
    ('batch', CAST(CAST(CASE
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT)
        THEN power(1, floor(1 + LOG("dbo".nn_clamp(floor(1 + 1 * sqrt(1)), 1, "dbo".nn_clamp(1 / 1, 1, 1))) / LOG(1)))
      WHEN N'table' = 'sequence' THEN 1
      WHEN input_kind = 'table' THEN "dbo".nn_clamp(floor(1 / 1), 1, 1)
      WHEN 1 < 1 THEN 1
      WHEN 1 < 1 THEN 1
      WHEN input_kind = 'text' THEN 1
      ELSE 1 END AS INTEGER) AS NVARCHAR(MAX)))
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that depend on the optimiser and the batch.
  SELECT name, value FROM (
    SELECT input_kind, CASE WHEN N'classify' = 'regress' THEN 1 WHEN input_kind = 'table' THEN 1 ELSE 1 END AS caution,
           CASE WHEN input_kind = 'table' AND N'averaged_adam' = 'averaged_adam' THEN 1 END AS averages,
           CASE WHEN input_kind = 'text' AND N'averaged_adam' IN ('light_adam', 'centred_adam') AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 END AS boosts,
           (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) AS labels
    FROM (
      -- Wide is one vector, or hundreds of columns, like the pixels of an image.
      SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                  WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                  ELSE 'table' END AS input_kind,
             coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
             (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
    ) AS facts
  ) AS cautious
  CROSS APPLY (VALUES
    ('lr', CAST(CAST(CASE
      WHEN N'averaged_adam' = 'sgd' THEN 1 * caution
      WHEN N'averaged_adam' = 'momentum' THEN CASE WHEN 1 < 1 THEN 1 WHEN 1 < 1 THEN 1 ELSE 1 END * caution
      WHEN N'table' = 'sequence' AND boosts = 1 THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN N'averaged_adam' = 'centred_adam' THEN CASE WHEN 1 < 1 THEN 1 WHEN input_kind = 'text' THEN 1 ELSE 1 END
      WHEN N'table' = 'sequence' THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN averages = 1 OR (CAST(1 AS BIT) = CAST(1 AS BIT) AND input_kind = 'table') THEN 1
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT) OR input_kind = 'table' OR 1 >= 1 THEN 1
      WHEN input_kind = 'wide' THEN 1
      ELSE 1 END AS DECIMAL(1, 1)) AS NVARCHAR(MAX))),
    -- A token's own rows learn from few examples, so they must move far for each.
    ('token_boost', CASE WHEN boosts = 1 THEN CASE N'table' WHEN 'sequence' THEN '1' ELSE '1' END END),
    -- Sampling saves a transformer less, and costs it more accuracy.
    ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN N'table' = 'window' AND labels > 1 THEN '1' WHEN labels > 1 THEN '1' END),
    ('weight_decay', CASE WHEN N'averaged_adam' = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '1' ELSE '1' END
      WHEN averages IS NULL THEN '1' WHEN 1 < 1 AND N'classify' <> 'anomaly' THEN '1' ELSE '1' END),
    -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
    ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
    ('patience', CASE WHEN averages = 1 AND 1 IS NULL AND 1 IS NULL AND coalesce(CAST(NULL AS NVARCHAR(MAX)), 'constant') = 'constant'
                      THEN CAST(CAST("dbo".nn_clamp(floor(1 * 1 / nullif(1, 1) + 1), 1, 1) AS INTEGER) AS NVARCHAR(MAX)) END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- A quantity takes more steps to pin down than a class.
UPDATE "dbo".nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 1 THEN 1 ELSE coalesce(1, "dbo".nn_clamp(
  coalesce(CEILING(CAST(1 AS FLOAT) / new_batches), 1),
  "dbo".nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 1 * many_batches AND N'averaged_adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1
         WHEN new_batches > many_batches THEN 1 WHEN N'averaged_adam' IN ('light_adam', 'centred_adam') THEN 1 ELSE 1 END, most_epochs),
  1)) END
FROM (
  SELECT CAST(CEILING(CAST(1 AS FLOAT) / 1) AS BIGINT) AS new_batches,
         CASE WHEN N'classify' = 'language' AND N'averaged_adam' IN ('light_adam', 'centred_adam') THEN 1
    WHEN N'classify' = 'regress' AND N'averaged_adam' <> 'averaged_adam' THEN 1 ELSE 1 END
           / CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS usual_steps,
         CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 WHEN N'averaged_adam' = 'averaged_adam' THEN 1
              WHEN N'averaged_adam' = 'centred_adam' THEN CASE N'classify' WHEN 'language' THEN 1 ELSE 1 END ELSE 1 END AS many_batches,
         CASE WHEN N'classify' = 'language' THEN 1 ELSE 1 END AS most_epochs
) AS sizes
WHERE version = 1;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'classify' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'classify' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'churn', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND 1 > 1 THEN 1 ELSE 1 END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * CAST(NULL AS INTEGER) ELSE size END) * CASE N'table' WHEN 'sequence' THEN CAST(NULL AS INTEGER) ELSE 1 END,
         concat('--batch ', 1)
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) IS NULL AND N'classify' <> 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND 1 < 1 / 1 THEN 1 ELSE 1 END AS holds
GO
SELECT * FROM "dbo".nn_version_recipe WHERE version = 1
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'churn') IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i, j.n,
       CASE WHEN deviation = 1 THEN mean ELSE deviation * SQRT(-1 * LOG(radius.draw)) * COS(1 * PI() * angle.draw) END
FROM (
  -- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
  -- the lighter Adams of any model, starts out predicting what a constant would.
  SELECT p.version, layer, parameter, tensor, i, width,
         CASE WHEN layer = last_layer AND is_light = 1 AND N'classify' <> 'language' THEN deviation / 1 ELSE deviation END AS deviation,
         CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
              WHEN N'classify' = 'regress' THEN (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) + CASE i WHEN 1 THEN -1 WHEN 1 THEN 1 ELSE 1 END
              WHEN N'classify' = 'anomaly' THEN LOG("dbo".nn_clamp(CAST(NULL AS FLOAT) / nullif(1 - CAST(NULL AS FLOAT), 1), 1, 1))
              WHEN is_light = 1 THEN LOG((freq + 1) / (1 + 1)) ELSE mean END AS mean
  FROM "dbo".nn_version_parameter AS p
  CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN N'averaged_adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1 END AS is_light
              FROM "dbo".nn_version_layer WHERE version = 1) AS layers
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, height - 1)) AS each_row (i)
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = p.version AND id = i
  WHERE p.version = 1
) AS initial_rows
JOIN "dbo".nn_series AS j ON j.n < width
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
GO
SELECT CASE WHEN EXISTS (-- The versions of a model that its name does not point to, other than this one.
SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name) THEN 1 ELSE 1 END AS holds
GO
CREATE TABLE #staged (split VARCHAR(1) COLLATE Latin1_General_BIN2, batch INT, i INT, input NVARCHAR(MAX) COLLATE Latin1_General_BIN2, targets VARCHAR(1) COLLATE Latin1_General_BIN2, PRIMARY KEY (split, batch, i));
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
           CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(target) + ']') AS targets FROM (
        SELECT nn_rows.*, nn_input FROM (-- Each record with its target, which is NULL for a label that the version does not have.
        SELECT records.*, CAST(CASE WHEN N'classify' <> 'classify' THEN (quantity - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) ELSE known.id END AS REAL) AS target
        FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
            ) AS r CROSS JOIN "#nn_scratch" AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
            LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records
        LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        WHERE split <> 'train' OR known.id IS NOT NULL OR N'classify' <> 'classify') AS nn_rows
        CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
          (CAST('[' AS VARCHAR(MAX)) +
            "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
            "dbo".nn_numeral(NULL) + ',' +
            "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
            "dbo".nn_numeral(NULL) + ',' +
            "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
          (N'[' +
            COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
            COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
            COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
            COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
          "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
      ) AS encoded
    ) AS examples
  ) AS shuffled
) AS placed;
GO
SELECT CASE WHEN 1 < 1 + CAST(1 AS BIGINT) * 1 THEN 1
     ELSE 1 + CAST(1 AS BIGINT) * 1 END AS total
GO
SELECT concat('Training "', N'churn', '"', CASE WHEN 1 > 1 THEN concat(' on from step ', 1) END, ': ',
              "dbo".nn_formatted(sum(CAST(height AS BIGINT) * width), 1), ' parameters, ', "dbo".nn_formatted(1, 1), ' examples, batch ', 1, ', ',
              N'averaged_adam', ', ', N'constant', ' schedule, rate ', CAST(1 AS FLOAT), '.') AS message
FROM "dbo".nn_version_parameter WHERE version = 1
GO
DROP TABLE "#nn_scratch"
GO
DECLARE @mean_loss FLOAT, @diverged_at BIGINT;
EXEC "dbo".nn_steps 1, 1, 1, @mean_loss OUTPUT, @diverged_at OUTPUT;
SELECT steps, @mean_loss AS mean_loss, @diverged_at AS diverged_at FROM "dbo".nn_version WHERE version = 1
GO
SELECT CASE WHEN 1 > 1 THEN 1 ELSE 1 END AS holds
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  SELECT input, targets FROM #staged WHERE split = N'validation'
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, NULL, @examples);
GO
UPDATE "dbo".nn_version_epoch SET validation_loss = mean_loss, validation_accuracy = accuracy, validation_auc = auc, validation_rmse = rmse, validation_baseline_rmse = baseline_rmse, validation_z = z
FROM (
  -- Of two classes, an example's loss tells the probability of the second. The AUC then comes from its ranks.
  SELECT avg(loss) AS mean_loss, avg(hit) AS accuracy, CAST(NULL AS FLOAT) * sqrt(avg(miss * miss)) AS rmse, CAST(NULL AS FLOAT) * sqrt(abs(avg(gain + miss * miss))) AS baseline_rmse,
         (sum(is_second * place) / nullif(sum(is_second), 1) - (sum(is_second) + 1) / 1) / nullif(sum(1 - is_second), 1) AS auc,
         avg(gain) * sqrt(count(*)) / (STDEVP(gain) + 1) AS z
  FROM (
    SELECT *, CASE WHEN is_second IS NOT NULL THEN rank() OVER (ORDER BY chance) + (count(*) OVER (PARTITION BY chance) - 1) / 1 END AS place
    FROM (
      SELECT loss, CAST(CASE WHEN N'classify' IN ('regress', 'anomaly') THEN NULL WHEN best = target THEN 1 ELSE 1 END AS FLOAT) AS hit,
             CASE WHEN N'classify' = 'regress' THEN CAST(CASE WHEN N'cross_entropy' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END AS FLOAT) - target END AS miss,
             CASE WHEN classes = 1 OR N'classify' = 'anomaly' THEN CAST(target AS FLOAT) END AS is_second,
             CASE WHEN classes = 1 OR N'classify' = 'anomaly' THEN floor(1 + 1 * abs(1 - target - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 1, 1)))) ELSE 1 END AS chance,
             CASE WHEN N'classify' = 'regress' THEN power(target - (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT), 1) - power(CASE WHEN N'cross_entropy' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END - CAST(target AS FLOAT), 1)
                  ELSE -LOG((freq + 1) / (total + 1)) - loss END AS gain
      FROM (
        SELECT * FROM "#nn_scratch"
      ) AS scored
      CROSS JOIN (SELECT count(*) AS classes, sum(freq) AS total FROM "dbo".nn_version_label WHERE version = 1) AS labels
      LEFT JOIN (SELECT id, freq FROM "dbo".nn_version_label WHERE version = 1) AS known ON id = target
    ) AS judged
  ) AS ranked
) AS score
WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1);
GO
SELECT CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'table' = 'table' AND (SELECT validation_loss FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1))
  < coalesce((SELECT validation_loss FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = CAST(NULL AS INTEGER)), 1) THEN 1 ELSE 1 END AS holds
GO
-- Makes the checkpoint the weights that the version will be published with.
-- Here every checkpoint is in nn_checkpoint already.
DELETE FROM "dbo".nn_version_tensor WHERE version = 1;
INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = 1;
UPDATE "dbo".nn_version SET kept_epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1) WHERE version = 1;
GO
SELECT CASE WHEN N'table' = 'table' AND -- Whether the last epochs, as many as --patience, have all failed to lower the validation loss by a 500th.
(1 - 1) % 1 = 1 AND NOT 1 >= 1 + CAST(1 AS BIGINT) * 1 AND EXISTS (
  SELECT 1 FROM (SELECT validation_loss, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1) - epoch AS age
                 FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch > 1) AS epochs
  HAVING min(CASE WHEN age < CAST(NULL AS INTEGER) THEN validation_loss END) > 1 * min(CASE WHEN age >= CAST(NULL AS INTEGER) THEN validation_loss END)) THEN 1 ELSE 1 END AS holds
GO
-- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
SELECT *, concat(
  'epoch ', epoch, '/', 1 + CAST(CEILING(CAST(CASE WHEN 1 < 1 + CAST(1 AS BIGINT) * 1 THEN 1
       ELSE 1 + CAST(1 AS BIGINT) * 1 END - 1 AS FLOAT) / 1) AS BIGINT),
  '  loss ', "dbo".nn_formatted(loss, 1),
  CASE WHEN N'classify' = 'language' THEN concat('  perplexity ', "dbo".nn_formatted(exp("dbo".nn_clamp(loss, 1, 1)), 1)) END,
  CASE WHEN validation_loss IS NULL THEN NULL
       WHEN N'classify' = 'language' THEN concat('  validation ', "dbo".nn_formatted(exp("dbo".nn_clamp(validation_loss, 1, 1)), 1))
       WHEN N'classify' = 'regress' THEN concat('  validation RMSE ', "dbo".nn_formatted(validation_rmse, CASE WHEN validation_rmse < 1 THEN 1 WHEN validation_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN validation_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  validation AUC ', "dbo".nn_formatted(validation_auc, 1))
       ELSE concat('  validation accuracy ', "dbo".nn_formatted(1 * validation_accuracy, 1), '%') END,
  CASE WHEN test_loss IS NULL THEN NULL
       WHEN N'classify' = 'language' THEN concat('  test ', "dbo".nn_formatted(exp("dbo".nn_clamp(test_loss, 1, 1)), 1))
       WHEN N'classify' = 'regress' THEN concat('  test RMSE ', "dbo".nn_formatted(test_rmse, CASE WHEN test_rmse < 1 THEN 1 WHEN test_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN test_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  test AUC ', "dbo".nn_formatted(test_auc, 1))
       ELSE concat('  test accuracy ', "dbo".nn_formatted(1 * test_accuracy, 1), '%') END,
  '  ', "dbo".nn_formatted(elapsed_ms / 1, 1), ' s') AS message
FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)
GO
SELECT CASE WHEN 1 IS NULL OR NOT 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
SELECT concat('Kept epoch ', 1, ', which had the lowest validation loss.') AS message WHERE 1 IS NOT NULL
GO
SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
FROM "dbo".nn_version_epoch
WHERE version = 1 AND epoch = coalesce(1, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)) AND validation_z < 1 AND N'classify' <> 'language'
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(NULL AS BIGINT) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'table' = 'table' AND N'cross_entropy' LIKE 'rectified%' AND 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
DELETE FROM "dbo".nn_version_score WHERE version = 1;
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT * FROM "#nn_scratch"
) AS given
GO
INSERT INTO "dbo".nn_version_score (version, target, best, score, n) SELECT 1, target, best, score, n FROM (
  -- A score is the prediction or, of two classes, the positive one's probability, rounded down to two digits. Decoys do not count.
  -- A regressor's target is kept only to the nearest eighth of its scale.
  SELECT target, best, score, count(*) AS n
  FROM (
    SELECT target, best, coalesce(floor(x * CASE WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 ELSE 1 END) / CASE WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 ELSE 1 END, 1) AS score
    FROM (
      SELECT CAST(CASE WHEN classes > 1 THEN target ELSE floor(1 * "dbo".nn_clamp(CAST(target AS FLOAT), -1, 1) + 1) END AS INTEGER) AS target, CAST(CASE WHEN classes > 1 THEN best ELSE 1 END AS INTEGER) AS best,
             CAST(CASE classes WHEN 1 THEN CASE WHEN N'cross_entropy' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END
                               WHEN 1 THEN abs(CASE WHEN target = positive_id THEN 1 ELSE 1 END - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 1, 1))) END AS FLOAT) AS x
      FROM "#nn_scratch" AS scored
      CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
      CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives
      WHERE N'classify' <> 'anomaly' OR target = 1
    ) AS exact
  ) AS rounded
  GROUP BY target, best, score
) AS counts;
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND N'classify' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS FLOAT) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT concat('The model that this one replaces had --threshold ', value, ', and this one has none.') AS message
FROM "dbo".nn_version_option WHERE version = (SELECT version FROM "dbo".nn_name WHERE model = N'churn') AND name = 'threshold' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
GO
DELETE FROM "dbo".nn_checkpoint WHERE version = 1;
-- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
UPDATE "dbo".nn_version SET signature = digest
FROM (
  SELECT version AS signed, sum(CAST(floor(1 * "dbo".nn_random(1, part)) AS BIGINT)) AS digest FROM (
    SELECT version, concat('target:', task, ':', target_type, CASE WHEN loss LIKE '%interval' THEN ':interval' END) AS part FROM "dbo".nn_version
    UNION ALL
    SELECT version, concat('feature:', first, ':', kind, ':', width, ':', column_name) FROM "dbo".nn_version_feature WHERE kind <> 'unused'
    UNION ALL
    SELECT version, concat('label:', id, ':', label) FROM "dbo".nn_version_label
    WHERE version IN (SELECT version FROM "dbo".nn_version_label GROUP BY version HAVING count(*) <= 1)
  ) AS parts
  WHERE version IN (1)
  GROUP BY version
) AS digests
WHERE version = signed;
UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'churn';
DELETE FROM "dbo".nn_version_option WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_user WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_access WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_histogram WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_score WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_loss WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
GO
SELECT * FROM "dbo".nn_name WHERE model = N'churn'
GO
SELECT CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS schema_name, CAST(v.name AS NVARCHAR(1)) AS name, CAST(p.value AS NVARCHAR(1)) AS comment
FROM sys.views AS v JOIN sys.extended_properties AS p ON p.class = 1 AND p.major_id = v.object_id AND p.minor_id = 1
WHERE p.name = 'MS_Description'
GO
DROP TABLE IF EXISTS #staged
GO
SELECT model FROM "dbo".nn_name ORDER BY model
GO
SET TRANSACTION ISOLATION LEVEL SNAPSHOT
GO
SELECT * FROM "dbo".nn_version_label WHERE version = 1 ORDER BY version, id
GO
SELECT usable, total - usable AS skipped, need,
       CASE WHEN total = 1 THEN concat(N'customers', ' is empty.') WHEN usable = 1 THEN concat(N'customers', ' has no row with ', need, '.') END AS message
FROM (SELECT count(*) AS usable, CASE WHEN N'classify' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM (SELECT *, 'test' AS split, 1 AS fold FROM (
  -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
  -- A class that the version has is known in any spelling that no other class shares.
  SELECT * FROM (
    SELECT [key], ordinal, recency, fingerprint, c3, c5, c10, c2, c4, c6,
           CASE WHEN N'classify' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                THEN coalesce(alike_label, truth_label, CASE WHEN N'varchar' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
           END AS answer,
           CASE WHEN N'classify' = 'classify' THEN target_number WHEN N'classify' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
    FROM (
      SELECT *, CASE WHEN N'classify' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
             CASE WHEN N'classify' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
             CASE WHEN N'classify' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'varchar' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
      FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
              CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              "spend" AS c3, "active" AS c5, "worth" AS c10, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
    ) AS source
    LEFT JOIN (
      SELECT min(folded) AS folded_label, min(label) AS alike_label
      FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
      GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
    ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
    LEFT JOIN (
      SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
      WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
        SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
        GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
    ) AS yes_and_no ON label_truth = truth
  ) AS labelled
  WHERE answer IS NOT NULL OR (N'classify' <> 'classify' AND quantity IS NOT NULL)
) AS usable) AS usable_rows) AS kept,
     (SELECT count(*) AS total FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
             CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
             "spend" AS c3, "active" AS c5, "worth" AS c10, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
      FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS given
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(target) + ']') AS targets FROM (
    SELECT nn_rows.*, nn_input FROM (-- Each record with its target, which is NULL for a label that the version does not have.
    SELECT records.*, CAST(CASE WHEN N'classify' <> 'classify' THEN (quantity - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) ELSE known.id END AS REAL) AS target
    FROM (SELECT *, 'test' AS split, 1 AS fold FROM (
      -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
      -- A class that the version has is known in any spelling that no other class shares.
      SELECT * FROM (
        SELECT [key], ordinal, recency, fingerprint, c3, c5, c10, c2, c4, c6,
               CASE WHEN N'classify' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                    THEN coalesce(alike_label, truth_label, CASE WHEN N'varchar' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
               END AS answer,
               CASE WHEN N'classify' = 'classify' THEN target_number WHEN N'classify' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
        FROM (
          SELECT *, CASE WHEN N'classify' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
                 CASE WHEN N'classify' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
                 CASE WHEN N'classify' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'varchar' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
          FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
                  CAST(NULL AS FLOAT) AS target_number, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
                  "spend" AS c3, "active" AS c5, "worth" AS c10, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
           FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
        ) AS source
        LEFT JOIN (
          SELECT min(folded) AS folded_label, min(label) AS alike_label
          FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
          GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
        ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
        LEFT JOIN (
          SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
          WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
            SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
            GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
        ) AS yes_and_no ON label_truth = truth
      ) AS labelled
      WHERE answer IS NOT NULL OR (N'classify' <> 'classify' AND quantity IS NOT NULL)
    ) AS usable) AS records
    LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    WHERE split <> 'train' OR known.id IS NOT NULL OR N'classify' <> 'classify') AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
      (CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
      (N'[' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
      "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
  ) AS encoded
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, 1, @examples);
GO
WITH
  scored AS (
    -- Each scored row with the class that is predicted for it. Its score is the log-odds of the positive class.
    SELECT scored.*, CASE WHEN CAST(NULL AS INTEGER) IS NULL THEN best
                          WHEN score >= LOG(CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN CAST(NULL AS FLOAT) / (1 - CAST(NULL AS FLOAT)) END) THEN CAST(NULL AS INTEGER) ELSE 1 - CAST(NULL AS INTEGER) END AS decided
    FROM (
      SELECT * FROM "#nn_scratch"
    ) AS scored
  ),
  labels AS (SELECT * FROM "dbo".nn_version_label WHERE version = 1),
  pairs AS (
    SELECT target, decided AS best, CAST(count(*) AS FLOAT) AS n, sum(CAST(loss AS FLOAT)) AS loss FROM scored GROUP BY target, decided
  ),
  totals AS (
    SELECT sum(n) AS n, sum(loss) AS loss,
           sum(CASE WHEN best = target THEN n ELSE 1 END) AS right_ones,
           sum(CASE WHEN target = commonest.id THEN n ELSE 1 END) AS commonest,
           sum(CASE WHEN best = target AND target = 1 THEN n ELSE 1 END) AS hits,
           sum(CASE WHEN best = 1 THEN n END) AS claimed,
           sum(CASE WHEN target = 1 THEN n END) AS positives
    FROM pairs, (SELECT id FROM labels ORDER BY freq DESC, id OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS commonest
  ),
  -- The rows that score no higher are counted within bands of scores and then between them, so that no one machine must sort them all.
  levels AS (
    SELECT score, floor(1 * score) AS band, CAST(count(CASE WHEN target = 1 THEN 1 END) AS FLOAT) AS yes,
           CAST(count(CASE WHEN target <> 1 THEN 1 END) AS FLOAT) AS no
    FROM scored WHERE 1 IS NOT NULL GROUP BY score
  ),
  ranked AS (
    SELECT yes, no, yes_before + sum(yes) OVER (PARTITION BY levels.band ORDER BY score) - yes AS yes_below,
           no_before + sum(no) OVER (PARTITION BY levels.band ORDER BY score) - no AS no_below
    FROM levels JOIN (
      SELECT band, sum(sum(yes)) OVER (ORDER BY band) - sum(yes) AS yes_before, sum(sum(no)) OVER (ORDER BY band) - sum(no) AS no_before FROM levels GROUP BY band
    ) AS bands ON bands.band = levels.band
  ),
  -- Each positive row beats the negative rows that score lower, and half of those that tie.
  curves AS (
    SELECT sum(yes * (no_below + no / 1)) AS wins, sum(yes * (positives - yes_below) / (n - yes_below - no_below)) AS precisions FROM ranked CROSS JOIN totals
  ),
  classes AS (
    SELECT 1 * sum(CASE WHEN best = target THEN n / 1 ELSE 1 END) / sum(n) AS f1
    FROM pairs CROSS APPLY (VALUES (CAST(target AS INTEGER)), (CAST(best AS INTEGER))) AS sides (id) GROUP BY id
  ),
  of_task AS (
    SELECT m.*
    FROM totals CROSS JOIN curves CROSS JOIN (SELECT avg(f1) AS macro_f1 FROM classes) AS means CROSS APPLY (VALUES
      (1, 'unseen_labels', nullif(1 - n, 1)),
      (1, 'accuracy', right_ones / n),
      (1, 'auc', wins / nullif(positives * (n - positives), 1)),
      (1, 'log_loss', loss / n),
      (1, 'precision', hits / claimed),
      (1, 'recall', hits / positives),
      (1, 'baseline_accuracy', CASE WHEN 1 > 1 THEN commonest / n END),
      (1, 'average_precision', precisions / positives),
      (1, 'f1', 1 * hits / nullif(coalesce(claimed, 1) + coalesce(positives, 1), 1)),
      (1, 'macro_f1', macro_f1)
    ) AS m (place, metric, value)
    UNION ALL
    SELECT 1 + actual.id * 1 + predicted.id, concat('confusion: ', actual.label, ' -> ', predicted.label), coalesce(n, 1)
    FROM labels AS actual CROSS JOIN labels AS predicted
    LEFT JOIN pairs ON target = actual.id AND best = predicted.id
    WHERE (SELECT count(*) FROM labels) <= 1
  ),
  metrics (place, metric, value) AS (
    SELECT 1, 'rows', CAST(CASE WHEN N'classify' = 'language' THEN 1 ELSE (SELECT count(*) FROM scored) END AS FLOAT)
    UNION ALL SELECT 1, 'skipped_rows', nullif(1, 1)
    UNION ALL SELECT * FROM of_task
  )
SELECT metric, value FROM metrics WHERE value IS NOT NULL ORDER BY place, metric COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'risk' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
DROP VIEW IF EXISTS "risk";

GO

CREATE VIEW "risk" AS
SELECT
  "id", "plan", "spend", "joined", "active", "taste", "country", "note", "churned", "worth",
  CAST(nn_label AS NVARCHAR(MAX)) AS "prediction",
  nn_probability AS "probability",
  (SELECT value FROM "dbo".nn_cells(nn_outputs) WHERE j = 1) AS "probability_No",
  (SELECT value FROM "dbo".nn_cells(nn_outputs) WHERE j = 1) AS "probability_Yes"
FROM "dbo"."customers" AS source
CROSS APPLY "dbo".nn_answer(N'churn', 1,
  (CAST('[' AS VARCHAR(MAX)) +
    "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
    "dbo".nn_numeral(NULL) + ',' +
    "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ',' +
    "dbo".nn_numeral(NULL) + ',' +
    "dbo".nn_numeral("dbo".nn_seconds("joined")) + ']'),
  (N'[' +
    COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
    COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
    COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
    COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
  "dbo".nn_elements(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1)) AS nn_answer
GO
DECLARE @comment NVARCHAR(1) = N'Scores of the sqlgrad model "dbo"."churn" on the rows of "dbo"."customers", as definition d41d8cd9-8f00-1-a980-0998ecf8427e, for signature 1', @home NVARCHAR(1), @name NVARCHAR(1);
SELECT @home = SCHEMA_NAME(schema_id), @name = name FROM sys.views WHERE object_id = 1;
IF EXISTS (SELECT 1 FROM sys.extended_properties WHERE class = 1 AND major_id = 1 AND minor_id = 1 AND name = 'MS_Description')
  EXEC sys.sp_dropextendedproperty 'MS_Description', 'SCHEMA', @home, 'VIEW', @name;
EXEC sys.sp_addextendedproperty 'MS_Description', @comment, 'SCHEMA', @home, 'VIEW', @name;
GO
SELECT TOP (1) * FROM (SELECT * FROM "risk") AS first_rows
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT row_number() OVER (ORDER BY "id") AS nn_row, "id" AS c1, "spend" AS c3, "active" AS c5, "worth" AS c10, "plan" AS c2, "joined" AS c4, "taste" AS c6 FROM "dbo"."customers" AS source
) AS given
GO
SELECT c1 AS "id", prediction AS prediction, CAST(rank AS BIGINT) AS rank, column_name AS "column", coalesce(word, left(CASE column_name WHEN N'spend' THEN
  CAST(CASE WHEN TRY_CAST(c3 AS DECIMAL(1, 1)) = c3 THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(c3 AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), c3, 1) END AS NVARCHAR(MAX))
WHEN N'active' THEN
  CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX))
WHEN N'worth' THEN
  CAST(CASE WHEN TRY_CAST(c10 AS DECIMAL(1, 1)) = c10 THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(c10 AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), c10, 1) END AS NVARCHAR(MAX))
WHEN N'plan' THEN
  CAST(c2 AS NVARCHAR(MAX))
WHEN N'joined' THEN
  CAST(CONVERT(VARCHAR(1), c4, 1) AS NVARCHAR(MAX))
WHEN N'taste' THEN
  CAST(c6 AS NVARCHAR(MAX)) END, 1)) AS value, contribution
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_row ORDER BY abs(contribution) DESC, column_name, word) AS rank
  FROM (
    -- The statistic of a pair belongs half to each of its columns.
    SELECT nn_row, nn_prediction AS prediction, column_name, word, coalesce(CAST(NULL AS FLOAT), 1) * sum(CAST(nn_element AS FLOAT)) / 1 AS contribution
    FROM (
      SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
        SELECT nn_row, CAST((SELECT label FROM "dbo".nn_version_label WHERE version = 1 AND id = "dbo".nn_decide(nn_output, CAST(NULL AS INTEGER), CAST(NULL AS FLOAT))) AS NVARCHAR(MAX)) AS nn_prediction, nn_shares FROM (
          SELECT nn_row, nn_output, nn_shares FROM (SELECT nn_row, nn_input FROM (
            SELECT nn_rows.*, nn_input FROM (SELECT *, 1 AS fold FROM (SELECT * FROM "#nn_scratch" AS nn_rows) AS chosen) AS nn_rows
            CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
              (CAST('[' AS VARCHAR(MAX)) +
                "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
                "dbo".nn_numeral(NULL) + ',' +
                "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
                "dbo".nn_numeral(NULL) + ',' +
                "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
              (N'[' +
                COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
                COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
                COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
                COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
              "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
          ) AS encoded) AS nn_rows CROSS APPLY "dbo".nn_attribute(1, nn_input)
        ) AS attributed
      ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_shares) AS e
    ) AS shares
    JOIN (
      SELECT j, column_name, CASE kind WHEN 'text' THEN '(length)' END AS word
      FROM "dbo".nn_version_input AS i CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS halves (half)
      JOIN "dbo".nn_version_feature AS f ON f.version = i.version AND CASE half WHEN 1 THEN raw ELSE coalesce(other_raw, raw) END BETWEEN first AND first + width - 1
      WHERE i.version = 1
    ) AS owners ON j = nn_j
    GROUP BY nn_row, nn_prediction, column_name, word
  ) AS contributions
) AS ranked
JOIN "#nn_scratch" AS nn_rows ON nn_rows.nn_row = ranked.nn_row
WHERE rank <= 1
ORDER BY ranked.nn_row, rank
GO
SELECT * FROM "dbo".nn_model_version WHERE version = 1
GO
SELECT DISTINCT version FROM "dbo".nn_version_score WHERE version = 1
GO
-- The baseline always predicts the commonest class, or the mean, of the training rows.
SELECT metric, value, baseline
FROM (
  SELECT CAST(sum(n) AS FLOAT) AS n,
         sum(CASE WHEN decided = target THEN n ELSE 1 END) AS right_ones,
         sum(CASE WHEN popularity = 1 THEN n ELSE 1 END) AS commonest,
         sum(-n * LOG(share)) AS guessed_loss,
         CAST(sum(CASE WHEN decided = target AND target = positive_id THEN n ELSE 1 END) AS FLOAT) AS hits,
         sum(CASE WHEN decided = positive_id THEN n END) AS claimed,
         sum(CASE WHEN target = positive_id THEN n END) AS positives
  FROM (
    SELECT target, CASE WHEN CAST(NULL AS INTEGER) IS NULL THEN best WHEN score >= CAST(NULL AS FLOAT) THEN CAST(NULL AS INTEGER) ELSE 1 - CAST(NULL AS INTEGER) END AS decided, n
    FROM "dbo".nn_version_score WHERE version = 1
  ) AS decisions
  CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives
  LEFT JOIN (
    SELECT id, row_number() OVER (ORDER BY freq DESC, id) AS popularity, (freq + 1) / (sum(freq) OVER () + 1) AS share
    FROM "dbo".nn_version_label WHERE version = 1
  ) AS labels ON id = target
) AS totals
JOIN "dbo".nn_version_epoch ON version = 1 AND epoch = coalesce(1, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1))
CROSS APPLY (VALUES
  (1, 'rows', n, CAST(NULL AS FLOAT)),
  (1, 'accuracy', CASE WHEN N'classify' = 'classify' THEN right_ones / n END, commonest / n),
  (1, 'auc', CASE WHEN N'classify' = 'classify' THEN validation_auc END, 1),
  (1, 'log_loss', CASE WHEN N'classify' = 'classify' THEN validation_loss END, guessed_loss / n),
  (1, 'precision', hits / claimed, NULL),
  (1, 'recall', hits / positives, NULL),
  (1, 'rmse', validation_rmse, validation_baseline_rmse)
) AS m (place, metric, value, baseline)
WHERE value IS NOT NULL
ORDER BY place
GO
SELECT trade_off.*, (flagged - recall * positives) / nullif(negatives, 1) AS false_positive_rate
FROM (
  -- What each of some thresholds would do to some counts of positive and other rows, by their score.
  SELECT threshold, hits / nullif(flagged, 1) AS "precision", hits / nullif(positives, 1) AS recall,
         1 * hits / nullif(flagged + positives, 1) AS f1, CAST(flagged AS BIGINT) AS flagged
  FROM (
    SELECT threshold, sum(CASE WHEN score >= threshold THEN yes ELSE 1 END) AS hits, sum(CASE WHEN score >= threshold THEN yes + no ELSE 1 END) AS flagged, sum(yes) AS positives
    FROM (
      SELECT score AS threshold FROM "dbo".nn_version_score WHERE version = 1
      UNION SELECT coalesce(CAST(NULL AS FLOAT), 1)
    ) AS thresholds CROSS JOIN (
      SELECT score, CAST(CASE WHEN target = positive_id THEN n ELSE 1 END AS FLOAT) AS yes, CAST(CASE WHEN target = positive_id THEN 1 ELSE n END AS FLOAT) AS no
      FROM "dbo".nn_version_score CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives WHERE version = 1
    ) AS counts
    GROUP BY threshold
  ) AS totals
) AS trade_off
CROSS JOIN (
  SELECT sum(yes) AS positives, sum(no) AS negatives FROM (
    SELECT score, CAST(CASE WHEN target = positive_id THEN n ELSE 1 END AS FLOAT) AS yes, CAST(CASE WHEN target = positive_id THEN 1 ELSE n END AS FLOAT) AS no
    FROM "dbo".nn_version_score CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives WHERE version = 1
  ) AS counts
) AS totals
ORDER BY threshold
GO
SELECT sum(n * "dbo".nn_clamp(score, 1, 1)) / sum(n) AS predicted,
       CAST(sum(CASE WHEN target = positive_id THEN n ELSE 1 END) AS FLOAT) / sum(n) AS observed, CAST(sum(n) AS BIGINT) AS examples
FROM (
  SELECT *, CEILING(1 * sum(n) OVER (ORDER BY score) / sum(n) OVER ()) AS tenth FROM (
    -- A stored score was rounded down, so it stands for the middle of its step.
    SELECT target, n, x + 1 / CASE WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 ELSE 1 END AS score
    FROM (SELECT target, n, score AS x FROM "dbo".nn_version_score WHERE version = 1) AS stored
  ) AS scores
) AS ranked
CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'Yes' COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives
GROUP BY tenth
ORDER BY tenth
GO
SELECT actual.label AS actual, predicted.label AS predicted, examples, N'the validation rows' AS source, N'validation' AS split
FROM (
  SELECT target, decided, CAST(sum(n) AS BIGINT) AS examples FROM (
    SELECT target, CASE WHEN CAST(NULL AS INTEGER) IS NULL THEN best WHEN score >= CAST(NULL AS FLOAT) THEN CAST(NULL AS INTEGER) ELSE 1 - CAST(NULL AS INTEGER) END AS decided, n
    FROM "dbo".nn_version_score WHERE version = 1
  ) AS decisions
  GROUP BY target, decided
) AS pairs
JOIN "dbo".nn_version_label AS actual ON actual.version = 1 AND actual.id = target
JOIN "dbo".nn_version_label AS predicted ON predicted.version = 1 AND predicted.id = decided
ORDER BY target, decided
GO
-- Of the runs before this one, only the epochs are known.
SELECT step, loss FROM "dbo".nn_version_loss WHERE version = 1 AND step <= 1
UNION ALL
SELECT step, loss FROM (
  SELECT CAST(sum(steps) OVER (ORDER BY epoch) AS BIGINT) AS step, loss FROM "dbo".nn_version_epoch WHERE version = 1
) AS epochs
WHERE step < ALL (SELECT step FROM "dbo".nn_version_loss WHERE version = 1)
ORDER BY step
GO
SELECT DB_NAME() AS name
GO
SELECT TABLE_SCHEMA AS schema_name, TABLE_NAME AS name FROM INFORMATION_SCHEMA.TABLES
WHERE TABLE_CATALOG = N'sqlgrad_test' AND TABLE_SCHEMA NOT IN ('pg_catalog', 'information_schema', 'sys') AND TABLE_TYPE <> 'LOCAL TEMPORARY'
GO
INSERT INTO "dbo".nn_version_option VALUES
  (1, N'source', 1, N'customers'),
  (1, N'target', 1, N'worth'),
  (1, N'split_by', 1, N'joined'),
  (1, N'hidden', 1, NULL),
  (1, N'hidden', 1, N'1'),
  (1, N'epochs', 1, N'1'),
  (1, N'steps', 1, N'1'),
  (1, N'replace', 1, N'true')
GO
SELECT CASE
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND N'worth' IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN concat('there is no run of model "', N'churn', '" to resume.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN NULL
  WHEN checkpoint_step > 1
    THEN concat('the training of model "', N'churn', '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND published IS NOT NULL
    THEN concat('model "', N'churn', '" already exists. Choose another name', CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
END AS message
FROM (SELECT (SELECT version FROM "dbo".nn_name WHERE model = N'churn') AS published) AS names,
     (SELECT max(steps) AS checkpoint_step FROM "dbo".nn_version WHERE version IN (
       -- The versions of a model that its name does not point to, other than this one.
       SELECT version FROM "dbo".nn_version WHERE model = N'churn' AND version <> 1
       EXCEPT SELECT version FROM "dbo".nn_name
       EXCEPT SELECT previous FROM "dbo".nn_name
     )) AS interrupted
GO
SELECT CASE
  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN NULL
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN CASE
    WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
      THEN concat(flag, ' does not go with --task anomaly.') END
  WHEN CASE WHEN N'worth' IS NULL THEN 1 ELSE 1 END = CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END
    THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
  WHEN scope = 'tables' AND N'worth' IS NULL THEN concat(flag, ' goes with --target.')
  WHEN scope = 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN concat(flag, ' goes with --text.')
  WHEN scope = 'transformer' AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' AND (
         (o.name = 'hidden' AND (SELECT max(place) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden') <> 1)
         OR CAST(NULL AS NVARCHAR(MAX)) <> 'relu')
    THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
  WHEN coalesce(CAST(NULL AS INTEGER), 1) % CAST(NULL AS INTEGER) > 1
    THEN concat('--heads ', CAST(NULL AS INTEGER), ' does not divide --embedding ', coalesce(CAST(NULL AS INTEGER), 1), '.')
END AS message
FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
WHERE version = 1 AND (o.type <> 'flag' OR value = 'true')
GO
UPDATE "dbo".nn_version SET
  input_column = coalesce(CAST(NULL AS NVARCHAR(MAX)), CAST(NULL AS NVARCHAR(MAX)), input_column),
  target_column = CASE WHEN task <> 'language' THEN coalesce(CAST(NULL AS NVARCHAR(MAX)), N'worth', target_column) END
WHERE version = 1;
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) AND N'worth' IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The target's values. Text may hold numbers too, with a stray word or a mark for a missing value among them.
  SELECT count(*) AS classes, count(target_number) AS numbers,
         count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 1 THEN 1 END) AS fractions,
         count(DISTINCT written) AS written_values, sum(CASE WHEN written IS NOT NULL THEN n ELSE 1 END) AS written_rows,
         count(CASE WHEN written <> floor(written) OR written IS NULL THEN 1 END) AS unlike_codes,
         sum(CASE WHEN written IS NULL AND "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN n ELSE 1 END) AS strays,
         count("dbo".nn_truth(t)) AS truths, count(CASE WHEN LEN(t) = 1 THEN 1 END) AS letters
  FROM (
    SELECT *, "dbo".nn_read_number(t, 'point') AS written FROM (
      SELECT target_number, min(t) AS t, count(*) AS n
      FROM (SELECT target_number, CASE WHEN target_number IS NULL THEN target_text END AS t FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, "joined" AS recency, concat("dbo".nn_fingerprint(('[' + "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint('[]')) AS fingerprint,
              CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              1 AS c0
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS targets
      WHERE target_number IS NOT NULL OR t IS NOT NULL
      GROUP BY target_number, t COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS counted
  ) AS distinct_targets
) AS given
GO
-- Numbers are classes if they are two, or whole and few. Those written as text must be many, and unlike codes.
-- Yes and no in several spellings are two classes.
UPDATE "dbo".nn_version SET
  task = chosen,
  target_type = CASE WHEN chosen = 'regress' OR fractions > 1 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                     WHEN column_type = 'boolean' OR mixed_truths = 1 THEN 'boolean' ELSE 'varchar' END
FROM (
  SELECT fractions, type AS column_type, CASE WHEN truths = classes AND classes > 1 AND letters < classes THEN 1 END AS mixed_truths,
         coalesce(CAST(NULL AS NVARCHAR(MAX)), CASE
    WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN N'classify'
    WHEN (SELECT min(CASE WHEN lower(value) = lower(concat(N'worth', '=number')) THEN 'number'
                     WHEN lower(value) = lower(concat(N'worth', '=category')) THEN 'category' END)
     FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') IS NOT NULL
      THEN CASE (SELECT min(CASE WHEN lower(value) = lower(concat(N'worth', '=number')) THEN 'number'
                       WHEN lower(value) = lower(concat(N'worth', '=category')) THEN 'category' END)
       FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') WHEN 'number' THEN 'regress' ELSE 'classify' END
    WHEN numbers > 1 AND (fractions > 1 OR numbers > 1) THEN 'regress'
    WHEN (strays <= 1 OR 1 * strays <= written_rows OR (strays < written_rows AND 1 * (classes - written_values) < classes)) AND written_values > 1
         AND (1 * written_values > written_rows OR (written_values > 1 AND unlike_codes > 1)) THEN 'regress'
    ELSE 'classify' END) AS chosen
  FROM "#nn_scratch" AS profile, (SELECT * FROM (VALUES
    (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'worth' COLLATE Latin1_General_BIN2 + NCHAR(1)
) AS choice
WHERE version = 1;
GO
SELECT CASE WHEN N'regress' = 'regress' AND CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL
  THEN concat('--positive names a class, and ', concat('column "', N'worth', '" of ', N'customers'), ' is a quantity. Use --task classify.')
END AS message
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'classes' AS limited, classes AS amount, concat('column "', N'worth', '" of ', N'customers') AS asker FROM "#nn_scratch" AS profile WHERE N'regress' = 'classify'
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE
  WHEN asked_column IS NULL THEN concat('--kind ', asked, ' must be a column of ', N'customers', ', then = and number, category, text or date.')
  WHEN asked_kind = 'text' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN concat('--kind ', asked, ' is not available on ', N'SQL Server', ', which learns from no free text.')
  WHEN count(*) OVER (PARTITION BY asked_column) > 1 THEN concat('--kind ', asked, ' names a column that has another kind.')
END AS message
FROM (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds
UNION ALL
SELECT concat('--features names the target, "', value, '".') FROM "dbo".nn_version_option
WHERE version = 1 AND name = 'features' AND value COLLATE Latin1_General_BIN2 + NCHAR(1) = N'worth' COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
-- A column is pending until a sample has shown what to make of it.
INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width, spelling)
SELECT 1, number, name,
       coalesce(asked_kind, CASE type WHEN 'vector' THEN 'vector' WHEN 'nested' THEN 'unused' ELSE 'pending' END),
       CASE WHEN type = 'nested' THEN 'nested; give its fields columns of their own'
            ELSE 'divided by its largest absolute value' END, 1, 1, spelling
FROM (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c LEFT JOIN (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds ON asked_column = number
WHERE (N'worth' IS NULL OR name COLLATE Latin1_General_BIN2 + NCHAR(1) <> N'worth' COLLATE Latin1_General_BIN2 + NCHAR(1))
  AND name COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'exclude' AND place > 1)
  AND (NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1)
       OR name COLLATE Latin1_General_BIN2 + NCHAR(1) IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features'));

-- A classifier of one array column, apart from a key, takes that as a whole vector.
UPDATE "dbo".nn_version SET encoding = 'vector', input_column = lone
FROM (
  SELECT min(column_name) AS lone FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
    (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c ON number = feature
  WHERE version = 1 AND (EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) OR (is_key = CAST(1 AS BIT) AND name <> 'id'))
  HAVING count(*) = 1 AND min(kind) = 'vector'
) AS content
WHERE version = 1 AND task = 'classify';
GO
SELECT CASE WHEN N'regress' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN NOT N'regress' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'width' AS limited, first_width AS amount, concat('column "', column_name, '" of ', N'customers') AS asker
  FROM (
    -- A few rows show whether a vector is too wide, before all are read.
    SELECT feature, max("dbo".nn_width(content)) AS first_width FROM (
      (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c6 AS content FROM (SELECT *, 1 AS split FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, "joined" AS recency, concat("dbo".nn_fingerprint(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint((CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds("joined") / 1) + ',' +
        "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint((N'[' +
        COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))) AS fingerprint,
              CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS records) AS v WHERE content IS NOT NULL) AS first_rows)
    ) AS vectors GROUP BY feature
  ) AS widths JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = widths.feature
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'table' = 'table' AND N'regress' = 'regress' AND EXISTS (SELECT 1 FROM (SELECT * FROM (VALUES
  (1, N'id', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'plan', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'spend', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'joined', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'active', N'boolean', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'taste', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'country', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'note', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'churned', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'worth', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'worth' COLLATE Latin1_General_BIN2 + NCHAR(1) AND type <> 'number') THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A copy, so that the source is read once. The lowest draws are held out.
  SELECT *, "dbo".nn_random(1, concat('split:', [key])) AS draw FROM (
    -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
    -- A class that the version has is known in any spelling that no other class shares.
    SELECT * FROM (
      SELECT [key], ordinal, recency, fingerprint, c1, c2, c3, c4, c5, c6, c7, c8, c9,
             CASE WHEN N'regress' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                  THEN coalesce(alike_label, truth_label, CASE WHEN N'float8' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
             END AS answer,
             CASE WHEN N'regress' = 'classify' THEN target_number WHEN N'regress' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
      FROM (
        SELECT *, CASE WHEN N'regress' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
               CASE WHEN N'regress' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
               CASE WHEN N'regress' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'float8' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
        FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, "joined" AS recency, concat("dbo".nn_fingerprint(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint((CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_seconds("joined") / 1) + ',' +
          "dbo".nn_numeral(CAST("worth" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint((N'[' +
          COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))) AS fingerprint,
                CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
                "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9
         FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
      ) AS source
      LEFT JOIN (
        SELECT min(folded) AS folded_label, min(label) AS alike_label
        FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
        GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
      ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
      LEFT JOIN (
        SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
        WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
          SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
          GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
      ) AS yes_and_no ON label_truth = truth
    ) AS labelled
    WHERE answer IS NOT NULL OR (N'regress' <> 'classify' AND quantity IS NOT NULL)
  ) AS usable
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT usable, total - usable AS skipped, need,
         CASE WHEN total = 1 THEN concat(N'customers', ' is empty.') WHEN usable = 1 THEN concat(N'customers', ' has no row with ', need, '.') END AS message
  FROM (SELECT count(*) AS usable, CASE WHEN N'regress' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM "#nn_scratch" AS usable_rows) AS kept,
       (SELECT count(*) AS total FROM "dbo"."customers" AS source) AS given
) AS given
GO
-- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
UPDATE "dbo".nn_version SET held_out = (
  SELECT coalesce(floor(usable * CAST(NULL AS FLOAT) + 1),
    CASE WHEN -- Every new shape will be marked, so no threshold needs shapes to be held out.
    (CAST(NULL AS NVARCHAR(MAX)) = 'sql' AND CAST(NULL AS FLOAT) <= 1 AND CAST(NULL AS FLOAT) IS NULL AND N'joined' IS NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
     AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = 1 AND novelty > 1)) THEN 1
         WHEN CAST(NULL AS FLOAT) IS NULL AND N'regress' <> 'anomaly' THEN "dbo".nn_clamp(floor(usable / 1), 1, 1) ELSE "dbo".nn_clamp(floor(usable / 1), 1, 1) END) FROM "#nn_scratch" AS counts)
WHERE version = 1;
GO
SELECT CASE
  WHEN message IS NOT NULL THEN message
  WHEN 1 = usable THEN concat('--validation leaves no row of ', N'customers', ' to train on.')
  WHEN N'table' = 'table' AND CAST(NULL AS INTEGER) IS NULL AND usable < 1
    THEN concat(N'customers', ' has ', usable, CASE WHEN N'regress' = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 1.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'churn') IS NOT NULL AND 1 = 1 AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN '--only-if-better needs held-out rows. Give --validation or --test.'
END AS message
FROM "#nn_scratch" AS counts
GO
-- The last draw that is held out or, with --split-by, the earliest moment. Draws are first counted in
-- buckets, so that no one machine has to sort them all.
WITH buckets AS (
  SELECT bucket, sum(count(*)) OVER (ORDER BY bucket) - count(*) AS earlier, count(*) AS n
  FROM (SELECT floor(1 * split_draw) AS bucket FROM (
    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
  ) AS r WHERE N'joined' IS NULL) AS drawn GROUP BY bucket
),
draws AS (
  SELECT split_draw, earlier + row_number() OVER (ORDER BY split_draw) AS place
  FROM (
    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
  ) AS r JOIN buckets ON bucket = floor(1 * split_draw)
  WHERE 1 > earlier AND 1 <= earlier + n
),
-- Rows of the same moment stay together, and the earliest always train.
moments AS (
  SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC) - count(*) AS later, row_number() OVER (ORDER BY recency) AS place
  FROM "#nn_scratch" AS r WHERE N'joined' IS NOT NULL AND recency IS NOT NULL GROUP BY recency
)
SELECT last_draw, first_moment INTO "#nn_scratch"
FROM (SELECT min(split_draw) AS last_draw FROM draws WHERE place = 1) AS by_draw
LEFT JOIN (SELECT recency AS first_moment, row_number() OVER (ORDER BY place) AS turn FROM moments WHERE later < 1 AND place > 1) AS by_moment ON turn = 1
GO
SELECT CASE WHEN N'table' = 'table' AND N'regress' = 'regress' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS holds
GO
-- A target is wild if it is beyond the others by thrice their range, not counting the most extreme 200th. A heavy tail
-- widens that, by how much the range grows from ten times as far in. Many different values out there are no mistakes.
WITH ends AS (
  SELECT quantity, 1 AS is_high FROM (SELECT quantity FROM "#nn_scratch" AS r ORDER BY quantity DESC OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS greatest_rows
  UNION ALL
  SELECT quantity, 1 FROM (SELECT quantity FROM "#nn_scratch" AS r ORDER BY quantity OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS least_rows
),
placed AS (
  SELECT quantity, is_high, row_number() OVER (PARTITION BY is_high ORDER BY quantity * (1 - 1 * is_high)) AS place,
         "dbo".nn_clamp(usable / 1, 1, 1) AS extreme, usable / 1 AS quarter
  FROM ends CROSS JOIN "#nn_scratch" AS counts
),
marks AS (
  SELECT min(CASE WHEN is_high = 1 AND place <= extreme THEN quantity END) AS highest, min(CASE WHEN is_high = 1 THEN quantity END) AS inner_high,
         max(CASE WHEN is_high = 1 AND place <= extreme THEN quantity END) AS lowest, max(CASE WHEN is_high = 1 THEN quantity END) AS inner_low
  FROM placed WHERE place <= extreme OR (place <= 1 * extreme AND place <= quarter)
),
bounds AS (
  SELECT CASE WHEN inner_low < highest THEN lowest - 1 * (highest - lowest) * power((highest - lowest) / (highest - inner_low), 1) ELSE -1 END AS below,
         CASE WHEN inner_high > lowest THEN highest + 1 * (highest - lowest) * power((highest - lowest) / (inner_high - lowest), 1) ELSE 1 END AS above
  FROM marks
)
SELECT CASE WHEN count(DISTINCT CASE WHEN quantity < below THEN quantity END) <= 1 THEN min(below) ELSE -1 END AS wild_below,
       CASE WHEN count(DISTINCT CASE WHEN quantity > above THEN quantity END) <= 1 THEN min(above) ELSE 1 END AS wild_above INTO "#nn_scratch"
FROM ends CROSS JOIN bounds
GO
SELECT message FROM (
  SELECT concat('Column "', N'worth', '": ', count(*), ' far from all the others, such as ', CAST(max(quantity) AS NVARCHAR(MAX)), '; skipped. If they are right, give --keep-outliers.') AS message
  FROM "#nn_scratch" AS r CROSS JOIN "#nn_scratch" AS bounds WHERE quantity NOT BETWEEN wild_below AND wild_above
  HAVING count(*) > 1
) AS report
GO
SELECT CASE WHEN NOT N'regress' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
WITH rough AS (
  SELECT min(answer) AS label, count(*) AS freq, min(quantity) AS lowest, max(quantity) AS highest,
         avg(CASE WHEN N'regress' = 'regress' THEN quantity END) AS rough_mean, STDEVP(CASE WHEN N'regress' = 'regress' THEN quantity END) AS rough_deviation
  FROM (
    SELECT records.* FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
  ) AS records WHERE split = 'train'
  GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1)
)
SELECT label, freq, lowest, highest, mean AS center, deviation AS spread INTO "#nn_scratch" FROM (
  -- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
  SELECT *, floor(rough_mean / mean_unit + 1) * mean_unit AS mean, floor(rough_deviation / unit + 1) * unit AS deviation
  FROM (
    SELECT *, power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + 1)) - 1) AS unit,
           power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + abs(rough_mean) / 1 + 1)) - 1) AS mean_unit
    FROM rough
  ) AS measured
) AS steadied
GO
-- The classes that nn_create_model numbered give way to as many others.
DELETE FROM "dbo".nn_version_label
WHERE version = 1 AND (SELECT count(*) FROM "#nn_scratch" AS seen) = (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1);
INSERT INTO "dbo".nn_version_label (version, id, label, freq)
SELECT 1, row_number() OVER (ORDER BY lowest, label COLLATE Latin1_General_BIN2 + NCHAR(1)) - 1, label, freq FROM "#nn_scratch" AS seen
WHERE N'regress' = 'classify' AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = 1);

-- Of two classes, the positive one is that which reads as yes, or else the rarer.
UPDATE "dbo".nn_version SET
  target_mean = (SELECT min(center) FROM "#nn_scratch" AS seen),
  -- A quantity that is never negative is measured from a floor, which no prediction goes below.
  target_center = (SELECT min(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN CAST(NULL AS FLOAT) WHEN lowest < 1 OR CAST(NULL AS INTEGER) IS NOT NULL THEN center WHEN center - 1 * spread BETWEEN 1 AND lowest THEN center - 1 * spread
                                   WHEN center IS NOT NULL THEN 1 END) FROM "#nn_scratch" AS seen),
  target_scale = (SELECT min(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN spread ELSE CAST(NULL AS FLOAT) END) FROM "#nn_scratch" AS seen),
  positive = coalesce(CAST(NULL AS NVARCHAR(MAX)), positive, (
    SELECT label FROM "dbo".nn_version_label WHERE version = 1 AND (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) = 1
    ORDER BY CASE WHEN "dbo".nn_truth(label) = 1 THEN 1 ELSE 1 END, freq, id DESC
    OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY))
WHERE version = 1;
GO
SELECT CASE
  WHEN 1 = 1 AND unseen IS NOT NULL
    THEN concat('model "', N'churn', '" has ', (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), ' classes, and "', unseen, '" is not one of them.')
  WHEN known = 1 THEN concat('model "', N'churn', '" knows none of the labels in ', N'customers', '. They are such as "', left(unseen, 1), '", and its own such as "',
         (SELECT left(min(label), 1) FROM "dbo".nn_version_label WHERE version = 1), '".')
  WHEN known = 1 AND (N'regress' = 'classify' OR lowest = highest) AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'hand'
    THEN concat(concat('column "', N'worth', '" of ', N'customers'), ' has only one value in the training rows, so there is nothing to learn.')
  WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = CAST(NULL AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1))
    THEN concat('--positive ', CAST(NULL AS NVARCHAR(MAX)), ' is not a value of ', concat('column "', N'worth', '" of ', N'customers'), '.')
END AS message
FROM (SELECT min(label) AS unseen FROM "#nn_scratch" AS seen WHERE N'regress' = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS others,
     (SELECT count(*) AS known, min(lowest) AS lowest, max(highest) AS highest FROM "#nn_scratch" AS seen
      WHERE N'regress' = 'regress' OR NOT label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS usable
GO
SELECT concat('Skipped ', sum(freq), ' rows with a label that the model does not have, such as "', min(label), '".') AS message
FROM "#nn_scratch" AS seen WHERE N'regress' = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)
HAVING count(*) > 1
GO
-- A resumed run's options are checked here too, once its task and its classes are known.
SELECT CASE
  WHEN N'regress' = 'anomaly' AND (CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL OR CAST(1 AS BIT) = CAST(1 AS BIT))
    THEN '--test and --only-if-better need a target, and a model of anomalies has none.'
  WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL AND (N'regress' <> 'classify' OR classes <> 1)
    THEN concat('--threshold is for a target of two classes', CASE N'regress' WHEN 'classify' THEN concat(', and this one has ', classes) END, '.')
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND N'regress' <> 'regress' THEN '--interval is for a target that is a quantity. If this one is, give --task regress.'
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND CAST(NULL AS INTEGER) IS NOT NULL AND N'cross_entropy' NOT LIKE '%interval'
    THEN concat('--resume cannot give model "', N'churn', '" an --interval. Start again with --replace.')
  WHEN 1 < floor(1 + 1 / (1 - CAST(NULL AS FLOAT)))
    THEN concat('--interval ', CAST(NULL AS FLOAT), ' needs ', CAST(floor(1 + 1 / (1 - CAST(NULL AS FLOAT))) AS INTEGER), ' validation rows, and there are ', 1,
                '. Give more rows, or a larger --validation.')
  WHEN 1 = 1 AND (N'regress' = 'anomaly' OR CAST(NULL AS NVARCHAR(MAX)) = 'f1')
    THEN concat(CASE N'regress' WHEN 'anomaly' THEN '--task anomaly' ELSE '--threshold f1' END, ' needs validation rows. Give a --validation above 1.')
END AS message
FROM (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
GO
SELECT * INTO "#nn_scratch" FROM (
  -- It is quicker to see that a vector lies within a bound than to find its largest element.
  SELECT feature, max(magnitude) AS bound
  FROM (SELECT feature, "dbo".nn_magnitude(content, 1) AS magnitude FROM (
    (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c6 AS content FROM (
      SELECT records.* FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
    ) AS records) AS v WHERE split = 'train') AS first_rows)
  ) AS sample) AS magnitudes
  WHERE magnitude <= 1 GROUP BY feature
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each vector column's widths, its faults, and the largest absolute value that training sees.
  SELECT feature, count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN width IS NOT NULL AND magnitude > 1 THEN 1 END) AS unsound,
         coalesce(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN CAST(NULL AS FLOAT) END, nullif(max(CASE WHEN split = 'train' AND magnitude <= 1 THEN magnitude END), 1), 1) AS scale
  FROM (
    SELECT vectors.feature, split, "dbo".nn_width(content) AS width,
           "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN coalesce(bound, 1) ELSE 1 END) AS magnitude
    FROM (
      (SELECT 1 AS feature, split, c6 AS content FROM (
        SELECT records.* FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
            ) AS r CROSS JOIN "#nn_scratch" AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
            LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
      ) AS records)
    ) AS vectors LEFT JOIN "#nn_scratch" AS sampled ON sampled.feature = vectors.feature 
  ) AS measured
  GROUP BY feature
) AS given
GO
UPDATE "dbo".nn_version SET examples = (SELECT counted FROM (
  SELECT count(*) AS counted FROM (
    -- Each record with its target, which is NULL for a label that the version does not have.
    SELECT records.*, CAST(CASE WHEN N'regress' <> 'classify' THEN (quantity - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT) ELSE known.id END AS REAL) AS target
    FROM (
      SELECT records.* FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
    ) AS records
    LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    WHERE split <> 'train' OR known.id IS NOT NULL OR N'regress' <> 'classify'
  ) AS examples WHERE split = 'train'
) AS examples) WHERE version = 1;
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- The same for vectors, whose ranges are those of their largest element and of a weighted `sum` of all.
  SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, count(*) AS n
  FROM (
    SELECT feature, fault, magnitude, CASE WHEN fault IS NULL THEN CAST("dbo".nn_digest(content) AS FLOAT) / 1 END AS total
    FROM (
      SELECT *, CASE WHEN content IS NULL THEN 'missing' WHEN "dbo".nn_width(content) <> width THEN 'unreadable' WHEN magnitude <= 1 THEN NULL ELSE 'unreadable' END AS fault
      FROM (
        SELECT vectors.feature, width, content, "dbo".nn_magnitude(content, 1) AS magnitude
        FROM (
          (SELECT 1 AS feature, split, c6 AS content FROM (SELECT * FROM (
            SELECT records.* FROM (
              -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
              -- are rife they share a fold. A few are let be, since new rows will have theirs too.
              SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
              FROM (
                SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                       CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
                FROM (
                  SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
                ) AS r CROSS JOIN "#nn_scratch" AS cutoff
                CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
                LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
              ) AS split_rows
            ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
          ) AS records WHERE split = 'train' AND (1 * draw - floor(1 * draw)) * 1 < 1) AS records)
        ) AS vectors JOIN "dbo".nn_version_feature AS f ON version = 1 AND f.feature = vectors.feature 
      ) AS measured
    ) AS judged 
  ) AS summed
  CROSS APPLY (VALUES
    ('rows', 1), (fault, 1), ('range', CASE WHEN fault IS NULL THEN floor(1 * LOG(magnitude + 1)) END), ('sum', floor(1 * sign(total) * LOG(1 + abs(total))))
  ) AS measures (measure, bucket)
  WHERE measure IS NOT NULL AND bucket IS NOT NULL
  GROUP BY feature, measure, bucket
) AS counts;
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND NOT N'regress' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT records.*, place FROM (
    SELECT records.* FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
  ) AS records JOIN (
    SELECT [key] AS chosen, row_number() OVER (ORDER BY sample_draw) AS place
    FROM (SELECT [key], "dbo".nn_random(1, [key]) AS sample_draw FROM (
      SELECT records.* FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
    ) AS records WHERE split = 'train' ORDER BY sample_draw OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS drawn
  ) AS placed ON chosen = [key]
  WHERE place <= (SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(count(*), 1, 1)), 1, 1) FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector'))
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The sample, a cell to a row: as text or, if its column holds numbers or dates, as a number.
  SELECT place, answer, quantity, feature, CASE WHEN t COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN t END AS t, CASE WHEN abs(x) <= 1 THEN x WHEN abs(x) <= 1 THEN sign(x) * 1 END AS x
  FROM (
    SELECT * FROM "#nn_scratch" CROSS APPLY (VALUES
      (1, CAST(c1 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, CAST(NULL AS FLOAT), CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(c3 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, "dbo".nn_seconds(c4), CAST(NULL AS NVARCHAR(MAX))),
      (1, CAST(NULL AS FLOAT), CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(NULL AS FLOAT), CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(NULL AS FLOAT), CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
      (1, CAST(NULL AS FLOAT), CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)
    ) AS tuples (feature, x, t)
  ) AS given
) AS given
GO
SELECT CASE WHEN 1 <= (SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(count(*), 1, 1)), 1, 1) FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) AND NOT N'regress' = 'anomaly' AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'text') AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN 1 ELSE 1 END AS holds
GO
WITH features AS (
  SELECT f.*, fit
  FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1
),
rough AS (
  SELECT feature, raw, min(bins) AS bins, min(x) AS least_x, min(CASE WHEN past_half >= 1 THEN x END) AS median, min(mean) AS rough_mean,
         sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS rough_deviation, count(*) AS distinct_values
  FROM "#nn_scratch" AS ranked GROUP BY feature, raw HAVING count(*) > 1
),
spreads AS (
  -- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
  SELECT *, floor(rough_mean / mean_unit + 1) * mean_unit AS mean, floor(rough_deviation / unit + 1) * unit AS deviation
  FROM (
    SELECT *, power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + 1)) - 1) AS unit,
           power(CAST(1 AS FLOAT), floor(1 * LOG(rough_deviation + abs(rough_mean) / 1 + 1)) - 1) AS mean_unit
    FROM rough
  ) AS measured
),
-- The edges of the bins and the median, each with how far it may move.
marks AS (
  SELECT raw, x, 1 AS is_median,
         "dbo".nn_clamp(coalesce(x - lag(x) OVER (PARTITION BY raw ORDER BY x), 1), 1, coalesce(lead(x) OVER (PARTITION BY raw ORDER BY x) - x, 1)) / 1 AS room
  FROM (SELECT raw, max(x) AS x FROM "#nn_scratch" AS ranked WHERE raw IN (SELECT raw FROM spreads) GROUP BY raw, bin UNION SELECT raw, least_x FROM spreads) AS edges
  UNION ALL
  SELECT raw, median, 1, deviation / 1 FROM spreads
),
-- Unless many rows share it and it is too short for an account number, a mark gives way to a round number nearby that no row has.
rounded AS (
  SELECT nearby.raw, is_median, CASE WHEN is_shared = 1 THEN nearby.x WHEN taken.x IS NULL THEN round_x ELSE round_x + "dbo".nn_clamp(unit / 1, 1, 1) END AS x
  FROM (
    SELECT *, (floor(x / unit + 1) + 1) * unit AS round_x
    FROM (SELECT marks.*, is_shared, power(CAST(1 AS FLOAT), floor(LOG(room + 1) / LOG(CAST(1 AS FLOAT)) + 1)) AS unit
          FROM marks JOIN "#nn_scratch" AS ranked ON ranked.raw = marks.raw AND ranked.x = marks.x) AS measured
  ) AS nearby
  LEFT JOIN (SELECT raw, x FROM "#nn_scratch" AS v) AS taken ON taken.raw = nearby.raw AND taken.x = round_x
),
ramps AS (
  -- A number's bins together weigh the same however many they are.
  SELECT raw, 'bin' AS role, lag(x) OVER (PARTITION BY raw ORDER BY x) AS start, x AS stop,
         CAST(1 AS FLOAT) AS low, 1 / sqrt(CAST(count(*) OVER (PARTITION BY raw) AS FLOAT)) AS high
  FROM rounded WHERE is_median = 1
  UNION ALL
  -- The number itself, which carries a trend past the last bin.
  SELECT raw, 'trend', mean - 1 * deviation, mean + 1 * deviation, -1, 1 FROM spreads WHERE bins > 1 AND distinct_values > 1
  UNION ALL
  -- Inputs that tell a wild number from the least or the greatest. A date after all others is only new.
  SELECT ends.raw, 'trend', CASE side WHEN 1 THEN lowest - reach_down ELSE highest END, CASE side WHEN 1 THEN lowest ELSE highest + reach_up END, 1, 1
  FROM (
    SELECT raw, lowest, highest, "dbo".nn_clamp(median - lowest, (highest - lowest) / 1, highest - lowest) AS reach_down,
           "dbo".nn_clamp((highest - median) / 1, (highest - lowest) / 1, highest - lowest) AS reach_up
    FROM (SELECT raw, min(x) AS lowest, max(x) AS highest, max(CASE is_median WHEN 1 THEN x END) AS median FROM rounded GROUP BY raw) AS measured
  ) AS ends
  JOIN features ON first = ends.raw CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS sides (side)
  WHERE N'regress' = 'anomaly' AND (side = 1 OR kind <> 'moment')
),
inputs AS (
  SELECT feature, raw, role, start, stop, low, high,
         CASE WHEN median <= start THEN low WHEN median >= stop THEN high
              ELSE low + (high - low) * ((median - start) / (stop - start)) END AS blank
  FROM (
    SELECT feature, ramps.raw, role, start, stop, low, CASE WHEN bins > 1 THEN high ELSE 1 END AS high, medians.x AS median
    FROM ramps JOIN spreads ON spreads.raw = ramps.raw JOIN rounded AS medians ON medians.raw = ramps.raw AND is_median = 1
    WHERE start < stop
  ) AS numbers
  UNION ALL
  -- Each common category. Those that are not listed are number 1. Among very many, few are common.
  SELECT feature, first, 'category', x, x, 1, 1, 1
  FROM (
    SELECT c.feature, first, x, sum(n) AS n, min(salt) AS salt, row_number() OVER (PARTITION BY c.feature ORDER BY sum(n) DESC, x) AS place
    FROM "#nn_scratch" AS c JOIN features AS f ON f.feature = c.feature WHERE fit = 'one_hot' AND x IS NOT NULL GROUP BY c.feature, first, x
  ) AS categories, (
    -- More rows bear finer bins and rarer categories. The numbers share 1 inputs, and so do the categories.
    SELECT "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(numbers, 1, 1)), 1, "dbo".nn_clamp(floor(sqrt(sampled) / 1 + 1), 1, 1)) AS bins,
           "dbo".nn_clamp(floor(1 / "dbo".nn_clamp(categories, 1, 1)), 1, 1) AS most_categories,
           CASE WHEN sampled < 1 THEN 1 ELSE "dbo".nn_clamp(floor(sampled / 1), 1, sampled) END AS fewest_rows, sampled
    FROM (SELECT CAST(max(sampled) AS FLOAT) AS sampled FROM "#nn_scratch" AS p) AS sizes,
         (SELECT sum(CASE fit WHEN 'bins' THEN width ELSE 1 END) AS numbers, sum(CASE fit WHEN 'one_hot' THEN width ELSE 1 END) AS categories
          FROM "dbo".nn_version_feature AS f JOIN "dbo".nn_column_kind AS k ON k.kind = f.kind WHERE version = 1) AS widths
  ) AS budget
  WHERE n >= fewest_rows AND place <= most_categories AND (salt IS NULL OR 1 * n >= sampled)
  UNION ALL
  -- A flag for each feature that was ever missing.
  SELECT DISTINCT f.feature, first, 'missing', -1, -1, 1, 1, 1 FROM "#nn_scratch" AS c JOIN features AS f ON f.feature = c.feature WHERE x IS NULL OR kind = 'text' OR N'regress' = 'anomaly'
)
SELECT row_number() OVER (ORDER BY raw, role, start) - 1 AS j, feature, raw, role, start, stop, low, high, blank INTO "#nn_scratch" FROM inputs
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT nn_j, avg(CAST(nn_element AS FLOAT)) AS mean FROM (
    SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
      SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" AS sample WHERE place <= 1) AS nn_rows
      CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral(NULL) + ',' +
          "dbo".nn_numeral(NULL) + ',' +
          "dbo".nn_numeral(NULL) + ',' +
          "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
        (N'[' +
          COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
          COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
        "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
    ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_input) AS e
  ) AS cells GROUP BY nn_j
) AS given
GO
-- Inputs are centred, except in a wide table, where zeros that stay zeros save much work.
UPDATE "dbo".nn_version_input SET typical = mean - shift, low = low - shift, high = high - shift, blank = blank - shift
FROM (
  SELECT nn_j, mean, CASE WHEN input_kind = 'table' AND role <> 'element' THEN mean ELSE 1 END AS shift
  FROM "#nn_scratch" AS means JOIN "dbo".nn_version_input ON version = 1 AND j = nn_j CROSS JOIN (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'regress' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
) AS shifts
WHERE version = 1 AND j = nn_j;
GO
SELECT CASE WHEN N'regress' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- What the statistics are of, standardised. A quantity is one outcome, and so is the second of two classes. Up to 1
  -- classes have one each; more share 1, as random codes.
  SELECT outcome, id, (bit - share) / sqrt(share * (1 - share) + 1) AS response
  FROM (
    SELECT *, sum(bit * freq) OVER (PARTITION BY outcome) / CAST(sum(freq) OVER (PARTITION BY outcome) AS FLOAT) AS share
    FROM (
      SELECT outcome, id, freq, CASE WHEN classes > 1 THEN floor(1 * "dbo".nn_random(1, concat('code:', outcome, ':', id))) WHEN id = outcome THEN 1 ELSE 1 END AS bit
      FROM (SELECT id, freq, count(*) OVER () AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
      CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS outcomes (outcome)
      WHERE outcome < classes AND (classes > 1 OR outcome = 1)
    ) AS bits
  ) AS shared
  UNION ALL
  SELECT 1, -1, NULL WHERE N'regress' <> 'classify'
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The candidates of one column: the cell of each raw number, and the exact value of a number that recurs. With many
  -- classes or columns, only those that might be codes.
  SELECT CAST(row_number() OVER (ORDER BY first + part, is_exact, outcome) AS INTEGER) AS statistic, feature, CAST(first + part AS INTEGER) AS raw,
         CAST(NULL AS INTEGER) AS other_raw, CASE WHEN is_exact = 1 THEN CAST(floor(1 * "dbo".nn_random(1, concat('salt:', 1, ':', column_name))) AS BIGINT) END AS salt, outcome, is_digest
  FROM (
    SELECT f.feature, column_name, first, width, CASE WHEN salt IS NULL THEN 1 ELSE 1 END AS is_digest,
           CASE WHEN kind = 'category' OR distinct_values <= 1 THEN 1
                WHEN 1 * distinct_values <= sampled OR (fractions = 1 AND 1 * repeats * 1 >= 1 * sampled * sampled) THEN 1 ELSE 1 END AS recurs,
           CASE WHEN distinct_values > 1 AND (kind = 'category' OR (kind = 'number' AND fractions = 1)) THEN 1 ELSE 1 END AS may_be_code
    FROM "dbo".nn_version_feature AS f JOIN "#nn_scratch" AS p ON p.feature = f.feature
    WHERE version = 1 AND kind NOT IN ('unused', 'text')
  ) AS features
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, width - 1)) AS parts (part)
  CROSS JOIN (SELECT n FROM "dbo".nn_range(1, 1)) AS kinds (is_exact)
  CROSS JOIN (SELECT outcome, count(*) OVER () AS outcomes FROM "#nn_scratch" AS o GROUP BY outcome) AS each_outcome
  CROSS JOIN (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'regress' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  WHERE (is_exact = 1 OR (part = 1 AND recurs = 1))
    AND (is_digest = 1 OR (input_kind = 'table' AND (outcomes = 1 OR may_be_code = 1)))
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT fold, target, 1 * draw - floor(1 * draw) AS pick, nn_raw, nn_cell FROM (
    SELECT nn_rows.*, nn_raw, nn_cell FROM (SELECT * FROM (
      -- Each record with its target, which is NULL for a label that the version does not have.
      SELECT records.*, CAST(CASE WHEN N'regress' <> 'classify' THEN (quantity - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT) ELSE known.id END AS REAL) AS target
      FROM (
        SELECT records.* FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
            ) AS r CROSS JOIN "#nn_scratch" AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
            LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
      ) AS records
      LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      WHERE split <> 'train' OR known.id IS NOT NULL OR N'regress' <> 'classify'
    ) AS examples WHERE split = 'train') AS nn_rows
    CROSS APPLY "dbo".nn_locate(1,
      (CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
      (N'[' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'))
  ) AS located_rows
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The responses of each fold's rows that have each key of each statistic. A missing cell is -1.
  SELECT statistic, a, b, fold, min(x) AS x, CAST(count(*) AS FLOAT) AS n, sum(r) AS total, sum(r * r) AS squares
  FROM (
    SELECT *, CASE WHEN abs(x) < 1 THEN floor(1 * x + 1) WHEN x IS NOT NULL THEN 1 ELSE coalesce(other_cell, -1) END AS b FROM (
      SELECT statistic, fold, coalesce((SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.raw - 1), -1) AS a, (SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.other_raw - 1) AS other_cell, CASE WHEN s.salt IS NOT NULL THEN (SELECT value FROM "dbo".nn_cells(nn_raw) WHERE j = s.raw - 1) END AS x,
             coalesce(response, target - (CAST(1 AS FLOAT) - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT)) AS r
      FROM "#nn_scratch" AS located
      JOIN (SELECT *, -- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) ELSE 1 * 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) END AS FLOAT) AS sampled_share FROM "#nn_scratch" AS s ) AS s ON pick < sampled_share
      LEFT JOIN "#nn_scratch" AS o ON o.outcome = s.outcome AND id = target
      WHERE pick < (SELECT max(-- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) ELSE 1 * 1 / 1 / (SELECT count(*) + 1 FROM "#nn_scratch" AS s) END AS FLOAT)) FROM "#nn_scratch" AS s)
    ) AS cells
  ) AS keyed
  GROUP BY statistic, a, b, fold
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The responses of each fold's rows that have each key of each statistic. A missing cell is -1.
  SELECT statistic, a, b, fold, min(x) AS x, CAST(count(*) AS FLOAT) AS n, sum(r) AS total, sum(r * r) AS squares
  FROM (
    SELECT *, CASE WHEN abs(x) < 1 THEN floor(1 * x + 1) WHEN x IS NOT NULL THEN 1 ELSE coalesce(other_cell, -1) END AS b FROM (
      SELECT statistic, fold, coalesce((SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.raw - 1), -1) AS a, (SELECT value FROM "dbo".nn_cells(nn_cell) WHERE j = s.other_raw - 1) AS other_cell, CASE WHEN s.salt IS NOT NULL THEN (SELECT value FROM "dbo".nn_cells(nn_raw) WHERE j = s.raw - 1) END AS x,
             coalesce(response, target - (CAST(1 AS FLOAT) - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT)) AS r
      FROM "#nn_scratch" AS located
      JOIN (SELECT *, -- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 ELSE 1 * 1 END AS FLOAT) AS sampled_share FROM (
        SELECT statistic, raw, other_raw, salt, outcome, 1 AS is_digest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic'
      ) AS s ) AS s ON pick < sampled_share
      LEFT JOIN "#nn_scratch" AS o ON o.outcome = s.outcome AND id = target
      WHERE pick < (SELECT max(-- A sample would see too few rows of each of very many keys.
      CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN 1 ELSE 1 * 1 END AS FLOAT)) FROM (
        SELECT statistic, raw, other_raw, salt, outcome, 1 AS is_digest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic'
      ) AS s)
    ) AS cells
  ) AS keyed
  GROUP BY statistic, a, b, fold
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- For each key of each statistic, and each fold that has it: how far the other folds' mean response lies from a prior,
  -- shrunk as if three more rows lay on it. The prior of an exact value is its cell's gap, and that of a pair the mean of
  -- its cells' gaps. Those come from the other folds too, or else a row's target would leak into its input.
  SELECT statistic, "dbo".nn_probe(statistic, 1, a,
         CASE WHEN salt IS NULL THEN b
              WHEN abs(x) < 1 THEN "dbo".nn_salted(salt, CAST(CAST(floor(1 * x + 1) AS BIGINT) AS NVARCHAR(MAX))) END) AS probe, fold, n, key_rows,
         total - n * prior AS residual, squares - 1 * prior * total + n * prior * prior AS squared_residual,
         CASE WHEN key_rows - n >= 1 THEN (key_total - total - (key_rows - n) * prior) / (key_rows - n + 1) END AS gap,
         (key_total - key_rows * whole_prior) / (key_rows + 1) AS whole_gap
  FROM (
    SELECT k.*, salt, key_rows, key_total,
           coalesce((of_a.gap + of_b.gap) / 1, of_a.gap, 1) AS prior, coalesce((of_a.whole_gap + of_b.whole_gap) / 1, of_a.whole_gap, 1) AS whole_prior
    FROM "#nn_scratch" AS k
    LEFT JOIN (
      SELECT statistic, raw, other_raw, salt, outcome, 1 AS is_digest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic'
    ) AS s ON s.statistic = k.statistic
    LEFT JOIN (SELECT statistic, a, b, sum(n) AS key_rows, sum(total) AS key_total FROM "#nn_scratch" AS k GROUP BY statistic, a, b) AS of_key
      ON of_key.statistic = k.statistic AND of_key.a = k.a AND of_key.b = k.b
    LEFT JOIN (
      -- The gap of each first or second cell of some statistics' keys, without each fold and with all.
      SELECT statistic, cell, fold, (cell_total - total) / (cell_rows - n + 1) AS gap, cell_total / (cell_rows + 1) AS whole_gap
      FROM (
        SELECT statistic, a AS cell, fold, sum(n) AS n, sum(total) AS total,
               sum(sum(n)) OVER (PARTITION BY statistic, a) AS cell_rows, sum(sum(total)) OVER (PARTITION BY statistic, a) AS cell_total
        FROM "#nn_scratch" AS k WHERE statistic IN (SELECT statistic FROM (
          SELECT statistic, raw, other_raw, salt, outcome, 1 AS is_digest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic'
        ) AS s WHERE salt IS NOT NULL OR other_raw IS NOT NULL)
        GROUP BY statistic, a, fold
      ) AS cells
    ) AS of_a ON of_a.statistic = k.statistic AND of_a.cell = k.a AND of_a.fold = k.fold
    LEFT JOIN (
      -- The gap of each first or second cell of some statistics' keys, without each fold and with all.
      SELECT statistic, cell, fold, (cell_total - total) / (cell_rows - n + 1) AS gap, cell_total / (cell_rows + 1) AS whole_gap
      FROM (
        SELECT statistic, b AS cell, fold, sum(n) AS n, sum(total) AS total,
               sum(sum(n)) OVER (PARTITION BY statistic, b) AS cell_rows, sum(sum(total)) OVER (PARTITION BY statistic, b) AS cell_total
        FROM "#nn_scratch" AS k WHERE statistic IN (SELECT statistic FROM (
          SELECT statistic, raw, other_raw, salt, outcome, 1 AS is_digest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'statistic'
        ) AS s WHERE other_raw IS NOT NULL)
        GROUP BY statistic, b, fold
      ) AS cells
    ) AS of_b ON of_b.statistic = k.statistic AND of_b.cell = k.b AND of_b.fold = k.fold
  ) AS with_priors
) AS given
GO
-- The 1,1 commonest keys of three rows or more. Fold 1 stands for a row that is in none.
WITH kept AS (
  SELECT statistic, probe, min(whole_gap) AS gap FROM "#nn_scratch" AS gaps WHERE key_rows >= 1
  GROUP BY statistic, probe ORDER BY max(key_rows) DESC, probe OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
),
folded AS (
  SELECT statistic, probe, 1 AS fold, gap FROM kept
  UNION ALL
  SELECT gaps.statistic, gaps.probe, fold, gaps.gap FROM "#nn_scratch" AS gaps JOIN kept ON kept.probe = gaps.probe WHERE gaps.gap IS NOT NULL
)
SELECT statistic, fold, (probe + fold * CAST(1 AS BIGINT)) * 1 + CAST(floor(1 + 1 * "dbo".nn_clamp(gap, -1, 1)) AS BIGINT) AS entry INTO "#nn_scratch"
FROM folded
GO
UPDATE "dbo".nn_version_input SET fold_entries = ("dbo".nn_array((SELECT CONCAT(',', entry) AS c FROM "#nn_scratch" AS e WHERE e.statistic = nn_version_input.statistic AND fold > 1 ORDER BY entry FOR XML PATH('')))) WHERE version = 1 AND role = 'statistic';
GO
UPDATE "dbo".nn_version_input SET entries = ("dbo".nn_array((SELECT CONCAT(',', entry) AS c FROM "#nn_scratch" AS e WHERE e.statistic = nn_version_input.statistic AND fold = 1 ORDER BY entry FOR XML PATH('')))) WHERE version = 1 AND role = 'statistic';
GO
SELECT CASE N'regress' WHEN 'regress' THEN 'Task: regress, as the target is a quantity.'
  WHEN 'anomaly' THEN concat('Task: anomaly, learnt by telling the rows from decoys that are made of their values.',
    CASE WHEN 1 < 1 THEN ' With so few rows, it will miss some odd ones and mark more ordinary ones.' END) ELSE concat(
  'Task: classify, into ', count(*), ' classes.',
  CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL AND count(*) > 1 AND N'float8' = 'bigint' THEN ' If they are counts or amounts, give --task regress.' END) END AS message
FROM "dbo".nn_version_label WHERE version = 1
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- The same for a column of digests, whose statistic has counted all the rows.
  SELECT h.feature, 'rare' AS measure, 1 AS bucket, floor(1 + h.n * share) AS n
  FROM (SELECT statistic, sum(CASE WHEN key_rows = 1 THEN n ELSE 1 END) / sum(n) AS share FROM "#nn_scratch" AS gaps GROUP BY statistic) AS shares
  JOIN (
    SELECT feature, min(statistic) AS statistic FROM "dbo".nn_version_input
    WHERE version = 1 AND other_raw IS NULL AND feature IN (SELECT feature FROM "dbo".nn_version_feature WHERE version = 1 AND salt IS NOT NULL) GROUP BY feature
  ) AS keyed ON keyed.statistic = shares.statistic
  JOIN "dbo".nn_version_histogram AS h ON version = 1 AND h.feature = keyed.feature AND measure = 'rows'
) AS counts;
GO
SELECT message FROM (
  -- For each column, the cells that the version cannot take as they are.
  SELECT concat('Column "', min(column_name), '": ', sum(n), CASE fault
    WHEN 'unreadable' THEN concat(' unreadable, such as "', min(example), '"; taken as missing.')
    WHEN 'unseen' THEN concat(' unseen or rare in training, such as "', min(example), '"; taken as any other value.')
    ELSE concat(' far outside the training range, such as ', min(example), '.') END) AS message
  FROM (
    SELECT feature, column_name, n,
           CASE WHEN t IS NOT NULL THEN left(t, 1)
                WHEN kind = 'moment' AND abs(v) < 1 THEN concat('one in the year ', CAST(floor(1 + v / 1) AS INTEGER))
                ELSE CAST(v AS NVARCHAR(MAX)) END AS example,
           coalesce(CASE WHEN kind = 'category' THEN CASE WHEN v = 1 OR (v > 1 AND statistic IS NOT NULL AND known IS NULL) THEN 'unseen' END
                WHEN v IS NULL AND "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN 'unreadable' END,
                    CASE WHEN v < far_below OR -v < -far_above THEN 'far' END) AS fault -- Negated, since NaN is above every number.
    FROM (
      SELECT f.feature, column_name, kind, salt, far_below, far_above, t, n, CASE WHEN t IS NULL THEN x ELSE
        CASE f.kind
          WHEN N'number' THEN
            "dbo".nn_read_number(t, coalesce(f.spelling, ''))
          WHEN N'category' THEN
            CASE WHEN f.salt IS NULL
                   THEN CAST(coalesce("dbo".nn_place(f.categories, t), "dbo".nn_read_category(t, f.categories, f.folded)) AS FLOAT)
                 WHEN "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN "dbo".nn_salted(f.salt, "dbo".nn_fold(t)) END
          WHEN N'moment' THEN
            "dbo".nn_read_moment(t, coalesce(f.spelling, ''))
          WHEN N'duration' THEN
            "dbo".nn_read_duration(t)
          WHEN N'text' THEN
            CAST(nullif(LEN(t), 1) AS FLOAT)
        END END AS v
      FROM (
        SELECT feature, x, min(t) AS t, count(*) AS n FROM (
          SELECT * FROM (SELECT *, 1 AS place FROM (
            SELECT records.* FROM (
              -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
              -- are rife they share a fold. A few are let be, since new rows will have theirs too.
              SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
              FROM (
                SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                       CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
                FROM (
                  SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
                ) AS r CROSS JOIN "#nn_scratch" AS cutoff
                CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
                LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
              ) AS split_rows
            ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
          ) AS records) AS all_records CROSS APPLY (VALUES
            (1, CAST(c3 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
            (1, CAST(NULL AS FLOAT), CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
            (1, CAST(NULL AS FLOAT), CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
            (1, CAST(NULL AS FLOAT), CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2),
            (1, "dbo".nn_seconds(c4), CAST(NULL AS NVARCHAR(MAX)))
          ) AS tuples (feature, x, t)
        ) AS cells
        WHERE x IS NOT NULL OR t IS NOT NULL GROUP BY feature, x, t COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS c JOIN (
        -- The features that read one value. A number is far outside the training range if it is further than that is wide.
        SELECT feature, column_name, kind, spelling, categories, folded, salt, 1 * lowest - highest AS far_below, 1 * highest - lowest AS far_above
        FROM "dbo".nn_version_feature LEFT JOIN (
          SELECT raw, min(start) AS lowest, max(stop) AS highest FROM "dbo".nn_version_input WHERE version = 1 AND role = 'bin' GROUP BY raw
        ) AS bins ON raw = first
        WHERE version = 1 AND kind NOT IN ('unused', 'vector', 'text')
      ) AS f ON f.feature = c.feature 
    ) AS read_cells
    -- A column of digests knows its values by the keys of a statistic.
    LEFT JOIN (
      SELECT feature AS keyed_feature, min(statistic) AS statistic FROM "dbo".nn_version_input WHERE version = 1 AND other_raw IS NULL GROUP BY feature
    ) AS keyed ON keyed_feature = feature AND salt IS NOT NULL
    LEFT JOIN (
      SELECT DISTINCT CAST(nn_element AS BIGINT) - CAST(nn_element AS BIGINT) % 1 AS known FROM (
        SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
          SELECT entries FROM "dbo".nn_version_input
          WHERE version = 1 AND role = 'statistic' AND other_raw IS NULL
            AND feature IN (SELECT feature FROM "dbo".nn_version_feature WHERE version = 1 AND salt IS NOT NULL)
        ) AS arrays CROSS APPLY "dbo".nn_members(arrays.entries) AS e
      ) AS entries
    ) AS keys ON known = CASE WHEN statistic IS NOT NULL THEN 1 * "dbo".nn_probe(statistic, 1, v, NULL) END
  ) AS judged
  WHERE fault IN ('unreadable')
  GROUP BY feature, fault
) AS report
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, 'hidden', place, CAST(units AS NVARCHAR(MAX))
FROM (
  -- Wide is one vector, or hundreds of columns, like the pixels of an image.
  SELECT CASE WHEN N'regress' = 'language' THEN 'text'
              WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
              ELSE 'table' END AS input_kind,
         coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
         (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
) AS facts
CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
CROSS APPLY (VALUES
  (1, NULL),
  (1, CASE WHEN N'table' = 'sequence' THEN 1 * CAST(NULL AS INTEGER)
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 1) THEN 1
           WHEN input_kind = 'wide' THEN 1
           -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
           WHEN NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN NULL
           WHEN classes > 1 THEN 1 WHEN classes > 1 THEN 1 ELSE 1 END),
  (1, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 1 THEN 1 ELSE 1 END
           WHEN input_kind = 'table' AND classes <= 1 AND coalesce(pieces, 1) = 1 THEN 1 END)
) AS sizes (place, units)
WHERE (place = 1 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden');
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  SELECT name, value FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'regress' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  CROSS APPLY (VALUES
    -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
    ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN N'table' = 'sequence' THEN 'light_adam' WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'centred_adam'
                       WHEN input_kind = 'wide' AND N'regress' = 'classify' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'momentum' ELSE 'adam' END),
    -- A distributed step is slow to start, so its batches are few and large.
    ('batch', CAST(CAST(CASE
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT)
        THEN power(1, floor(1 + LOG("dbo".nn_clamp(floor(1 + 1 * sqrt(1)), 1, "dbo".nn_clamp(1 / 1, 1, 1))) / LOG(1)))
      WHEN N'table' = 'sequence' THEN 1
      WHEN input_kind = 'table' THEN "dbo".nn_clamp(floor(1 / 1), 1, 1)
      WHEN 1 < 1 THEN 1
      WHEN 1 < 1 THEN 1
      WHEN input_kind = 'text' THEN 1
      ELSE 1 END AS INTEGER) AS NVARCHAR(MAX)))
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that depend on the optimiser and the batch.
  SELECT name, value FROM (
    SELECT input_kind, CASE WHEN N'regress' = 'regress' THEN 1 WHEN input_kind = 'table' THEN 1 ELSE 1 END AS caution,
           CASE WHEN input_kind = 'table' AND N'averaged_adam' = 'averaged_adam' THEN 1 END AS averages,
           CASE WHEN input_kind = 'text' AND N'averaged_adam' IN ('light_adam', 'centred_adam') AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 END AS boosts,
           (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) AS labels
    FROM (
      -- Wide is one vector, or hundreds of columns, like the pixels of an image.
      SELECT CASE WHEN N'regress' = 'language' THEN 'text'
                  WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                  ELSE 'table' END AS input_kind,
             coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
             (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
    ) AS facts
  ) AS cautious
  CROSS APPLY (VALUES
    ('lr', CAST(CAST(CASE
      WHEN N'averaged_adam' = 'sgd' THEN 1 * caution
      WHEN N'averaged_adam' = 'momentum' THEN CASE WHEN 1 < 1 THEN 1 WHEN 1 < 1 THEN 1 ELSE 1 END * caution
      WHEN N'table' = 'sequence' AND boosts = 1 THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN N'averaged_adam' = 'centred_adam' THEN CASE WHEN 1 < 1 THEN 1 WHEN input_kind = 'text' THEN 1 ELSE 1 END
      WHEN N'table' = 'sequence' THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN averages = 1 OR (CAST(1 AS BIT) = CAST(1 AS BIT) AND input_kind = 'table') THEN 1
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT) OR input_kind = 'table' OR 1 >= 1 THEN 1
      WHEN input_kind = 'wide' THEN 1
      ELSE 1 END AS DECIMAL(1, 1)) AS NVARCHAR(MAX))),
    -- A token's own rows learn from few examples, so they must move far for each.
    ('token_boost', CASE WHEN boosts = 1 THEN CASE N'table' WHEN 'sequence' THEN '1' ELSE '1' END END),
    -- Sampling saves a transformer less, and costs it more accuracy.
    ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN N'table' = 'window' AND labels > 1 THEN '1' WHEN labels > 1 THEN '1' END),
    ('weight_decay', CASE WHEN N'averaged_adam' = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '1' ELSE '1' END
      WHEN averages IS NULL THEN '1' WHEN 1 < 1 AND N'regress' <> 'anomaly' THEN '1' ELSE '1' END),
    -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
    ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
    ('patience', CASE WHEN averages = 1 AND 1 IS NULL AND 1 IS NULL AND coalesce(CAST(NULL AS NVARCHAR(MAX)), 'constant') = 'constant'
                      THEN CAST(CAST("dbo".nn_clamp(floor(1 * 1 / nullif(1, 1) + 1), 1, 1) AS INTEGER) AS NVARCHAR(MAX)) END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- A quantity takes more steps to pin down than a class.
UPDATE "dbo".nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 1 THEN 1 ELSE coalesce(1, "dbo".nn_clamp(
  coalesce(CEILING(CAST(1 AS FLOAT) / new_batches), 1),
  "dbo".nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 1 * many_batches AND N'averaged_adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1
         WHEN new_batches > many_batches THEN 1 WHEN N'averaged_adam' IN ('light_adam', 'centred_adam') THEN 1 ELSE 1 END, most_epochs),
  1)) END
FROM (
  SELECT CAST(CEILING(CAST(1 AS FLOAT) / 1) AS BIGINT) AS new_batches,
         CASE WHEN N'regress' = 'language' AND N'averaged_adam' IN ('light_adam', 'centred_adam') THEN 1
    WHEN N'regress' = 'regress' AND N'averaged_adam' <> 'averaged_adam' THEN 1 ELSE 1 END
           / CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS usual_steps,
         CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 WHEN N'averaged_adam' = 'averaged_adam' THEN 1
              WHEN N'averaged_adam' = 'centred_adam' THEN CASE N'regress' WHEN 'language' THEN 1 ELSE 1 END ELSE 1 END AS many_batches,
         CASE WHEN N'regress' = 'language' THEN 1 ELSE 1 END AS most_epochs
) AS sizes
WHERE version = 1;
GO
-- The network. Before any row is read, this gives the smallest one that the options allow.
UPDATE "dbo".nn_version SET loss = CASE
  WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN CAST(NULL AS FLOAT) IS NULL THEN '_error' ELSE '_interval' END)
  WHEN task = 'anomaly' THEN 'logistic'
  WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
WHERE version = 1;
DELETE FROM "dbo".nn_version_layer WHERE version = 1;

WITH facts AS (
  SELECT CASE N'table' WHEN 'window' THEN CAST(NULL AS INTEGER) * CAST(NULL AS INTEGER) WHEN 'sequence' THEN CAST(NULL AS INTEGER)
                          ELSE coalesce(nullif(input_width, 1), 1) END AS input_width,
         coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), 1),
                  (SELECT CASE loss WHEN N'cross_entropy' THEN
                    1
                  WHEN N'padded_cross_entropy' THEN
                    1
                  WHEN N'squared_error' THEN
                    1
                  WHEN N'rectified_error' THEN
                    1
                  WHEN N'squared_interval' THEN
                    1
                  WHEN N'rectified_interval' THEN
                    1
                  WHEN N'logistic' THEN
                    1 END FROM "dbo".nn_version WHERE version = 1)) AS outputs,
         coalesce(CAST(NULL AS INTEGER), 1) AS blocks, pieces, 1 AS piece_width
  FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'regress' = 'language' THEN 'text'
                WHEN N'table' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS kinds
),
hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden' AND place > 1),
body (layer, kind, units) AS (
  SELECT 1, CASE N'table' WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, CAST(NULL AS INTEGER) WHERE N'regress' = 'language'
  UNION ALL
  SELECT 1, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 1
  UNION ALL
  SELECT place, CASE N'relu' WHEN 'none' THEN 'dense' ELSE concat('dense_', N'relu') END, units FROM hidden WHERE N'table' <> 'sequence'
  UNION ALL
  SELECT k, 'transformer_block', CAST(NULL AS INTEGER) FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
  UNION ALL
  SELECT blocks + 1, 'layer_norm', CAST(NULL AS INTEGER) FROM facts WHERE blocks > 1
),
layers AS (
  SELECT layer, kind, units, outputs, pieces, piece_width,
         CASE WHEN N'regress' = 'language' AND layer <= 1 THEN CASE layer WHEN 1 THEN CAST(NULL AS INTEGER) ELSE input_width END
              ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
  FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 1) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
)
-- Any other size that a layer asks for is the option of that name.
INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
SELECT 1, layer, kind, dimension, CASE dimension
  WHEN 'inputs' THEN inputs
  WHEN 'units' THEN units
  WHEN 'tokens' THEN coalesce(pieces, outputs)
  WHEN 'piece_width' THEN piece_width
  WHEN 'head_width' THEN floor(units / CAST(NULL AS INTEGER))
  ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = 1 AND name = dimension COLLATE Latin1_General_BIN2) END
FROM layers JOIN (VALUES
  (N'dense_relu', N'inputs'),
  (N'dense_relu', N'units'),
  (N'dense_tanh', N'inputs'),
  (N'dense_tanh', N'units'),
  (N'dense_sigmoid', N'inputs'),
  (N'dense_sigmoid', N'units'),
  (N'dense', N'inputs'),
  (N'dense', N'units'),
  (N'dense_prelu', N'inputs'),
  (N'dense_prelu', N'units'),
  (N'dense_elu', N'inputs'),
  (N'dense_elu', N'units'),
  (N'dense_selu', N'inputs'),
  (N'dense_selu', N'units'),
  (N'dense_softplus', N'inputs'),
  (N'dense_softplus', N'units'),
  (N'dense_silu', N'inputs'),
  (N'dense_silu', N'units'),
  (N'dense_gelu', N'inputs'),
  (N'dense_gelu', N'units'),
  (N'dense_gelu_tanh', N'inputs'),
  (N'dense_gelu_tanh', N'units'),
  (N'embedding', N'inputs'),
  (N'embedding', N'units'),
  (N'embedding', N'tokens'),
  (N'sequence_embedding', N'inputs'),
  (N'sequence_embedding', N'units'),
  (N'sequence_embedding', N'tokens'),
  (N'transformer_block', N'inputs'),
  (N'transformer_block', N'units'),
  (N'transformer_block', N'head_width'),
  (N'transformer_block', N'heads'),
  (N'transformer_block', N'hidden'),
  (N'layer_norm', N'inputs'),
  (N'layer_norm', N'units'),
  (N'embedding_bag', N'inputs'),
  (N'embedding_bag', N'units'),
  (N'embedding_bag', N'tokens'),
  (N'embedding_bag', N'piece_width')
) AS declared (of_kind, dimension) ON of_kind = kind;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'regress' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'regress' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'churn', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND 1 > 1 THEN 1 ELSE 1 END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * CAST(NULL AS INTEGER) ELSE size END) * CASE N'table' WHEN 'sequence' THEN CAST(NULL AS INTEGER) ELSE 1 END,
         concat('--batch ', 1)
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) IS NULL AND N'regress' <> 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND 1 < 1 / 1 THEN 1 ELSE 1 END AS holds
GO
-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i, j.n,
       CASE WHEN deviation = 1 THEN mean ELSE deviation * SQRT(-1 * LOG(radius.draw)) * COS(1 * PI() * angle.draw) END
FROM (
  -- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
  -- the lighter Adams of any model, starts out predicting what a constant would.
  SELECT p.version, layer, parameter, tensor, i, width,
         CASE WHEN layer = last_layer AND is_light = 1 AND N'regress' <> 'language' THEN deviation / 1 ELSE deviation END AS deviation,
         CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
              WHEN N'regress' = 'regress' THEN (CAST(1 AS FLOAT) - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT) + CASE i WHEN 1 THEN -1 WHEN 1 THEN 1 ELSE 1 END
              WHEN N'regress' = 'anomaly' THEN LOG("dbo".nn_clamp(CAST(1 AS FLOAT) / nullif(1 - CAST(1 AS FLOAT), 1), 1, 1))
              WHEN is_light = 1 THEN LOG((freq + 1) / (1 + 1)) ELSE mean END AS mean
  FROM "dbo".nn_version_parameter AS p
  CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN N'averaged_adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1 END AS is_light
              FROM "dbo".nn_version_layer WHERE version = 1) AS layers
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, height - 1)) AS each_row (i)
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = p.version AND id = i
  WHERE p.version = 1
) AS initial_rows
JOIN "dbo".nn_series AS j ON j.n < width
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
           CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(target) + ']') AS targets FROM (
        SELECT nn_rows.*, nn_input FROM (-- Each record with its target, which is NULL for a label that the version does not have.
        SELECT records.*, CAST(CASE WHEN N'regress' <> 'classify' THEN (quantity - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT) ELSE known.id END AS REAL) AS target
        FROM (
          SELECT records.* FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
              ) AS r CROSS JOIN "#nn_scratch" AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
              LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records CROSS JOIN "#nn_scratch" AS bounds WHERE quantity BETWEEN wild_below AND wild_above
        ) AS records
        LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        WHERE split <> 'train' OR known.id IS NOT NULL OR N'regress' <> 'classify') AS nn_rows
        CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
          (CAST('[' AS VARCHAR(MAX)) +
            "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
            "dbo".nn_numeral(NULL) + ',' +
            "dbo".nn_numeral(NULL) + ',' +
            "dbo".nn_numeral(NULL) + ',' +
            "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
          (N'[' +
            COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
            COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
            COALESCE("dbo".nn_quoted(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
            COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
          "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
      ) AS encoded
    ) AS examples
  ) AS shuffled
) AS placed;
GO
UPDATE "dbo".nn_version_input SET fold_entries = NULL WHERE version = 1 AND role = 'statistic';
GO
UPDATE "dbo".nn_version_epoch SET validation_loss = mean_loss, validation_accuracy = accuracy, validation_auc = auc, validation_rmse = rmse, validation_baseline_rmse = baseline_rmse, validation_z = z
FROM (
  -- Of two classes, an example's loss tells the probability of the second. The AUC then comes from its ranks.
  SELECT avg(loss) AS mean_loss, avg(hit) AS accuracy, CAST(1 AS FLOAT) * sqrt(avg(miss * miss)) AS rmse, CAST(1 AS FLOAT) * sqrt(abs(avg(gain + miss * miss))) AS baseline_rmse,
         (sum(is_second * place) / nullif(sum(is_second), 1) - (sum(is_second) + 1) / 1) / nullif(sum(1 - is_second), 1) AS auc,
         avg(gain) * sqrt(count(*)) / (STDEVP(gain) + 1) AS z
  FROM (
    SELECT *, CASE WHEN is_second IS NOT NULL THEN rank() OVER (ORDER BY chance) + (count(*) OVER (PARTITION BY chance) - 1) / 1 END AS place
    FROM (
      SELECT loss, CAST(CASE WHEN N'regress' IN ('regress', 'anomaly') THEN NULL WHEN best = target THEN 1 ELSE 1 END AS FLOAT) AS hit,
             CASE WHEN N'regress' = 'regress' THEN CAST(CASE WHEN N'rectified_error' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END AS FLOAT) - target END AS miss,
             CASE WHEN classes = 1 OR N'regress' = 'anomaly' THEN CAST(target AS FLOAT) END AS is_second,
             CASE WHEN classes = 1 OR N'regress' = 'anomaly' THEN floor(1 + 1 * abs(1 - target - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 1, 1)))) ELSE 1 END AS chance,
             CASE WHEN N'regress' = 'regress' THEN power(target - (CAST(1 AS FLOAT) - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT), 1) - power(CASE WHEN N'rectified_error' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END - CAST(target AS FLOAT), 1)
                  ELSE -LOG((freq + 1) / (total + 1)) - loss END AS gain
      FROM (
        SELECT * FROM "#nn_scratch"
      ) AS scored
      CROSS JOIN (SELECT count(*) AS classes, sum(freq) AS total FROM "dbo".nn_version_label WHERE version = 1) AS labels
      LEFT JOIN (SELECT id, freq FROM "dbo".nn_version_label WHERE version = 1) AS known ON id = target
    ) AS judged
  ) AS ranked
) AS score
WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1);
GO
-- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
SELECT *, concat(
  'epoch ', epoch, '/', 1 + CAST(CEILING(CAST(CASE WHEN 1 < 1 + CAST(1 AS BIGINT) * 1 THEN 1
       ELSE 1 + CAST(1 AS BIGINT) * 1 END - 1 AS FLOAT) / 1) AS BIGINT),
  '  loss ', "dbo".nn_formatted(loss, 1),
  CASE WHEN N'regress' = 'language' THEN concat('  perplexity ', "dbo".nn_formatted(exp("dbo".nn_clamp(loss, 1, 1)), 1)) END,
  CASE WHEN validation_loss IS NULL THEN NULL
       WHEN N'regress' = 'language' THEN concat('  validation ', "dbo".nn_formatted(exp("dbo".nn_clamp(validation_loss, 1, 1)), 1))
       WHEN N'regress' = 'regress' THEN concat('  validation RMSE ', "dbo".nn_formatted(validation_rmse, CASE WHEN validation_rmse < 1 THEN 1 WHEN validation_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN validation_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  validation AUC ', "dbo".nn_formatted(validation_auc, 1))
       ELSE concat('  validation accuracy ', "dbo".nn_formatted(1 * validation_accuracy, 1), '%') END,
  CASE WHEN test_loss IS NULL THEN NULL
       WHEN N'regress' = 'language' THEN concat('  test ', "dbo".nn_formatted(exp("dbo".nn_clamp(test_loss, 1, 1)), 1))
       WHEN N'regress' = 'regress' THEN concat('  test RMSE ', "dbo".nn_formatted(test_rmse, CASE WHEN test_rmse < 1 THEN 1 WHEN test_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN test_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  test AUC ', "dbo".nn_formatted(test_auc, 1))
       ELSE concat('  test accuracy ', "dbo".nn_formatted(1 * test_accuracy, 1), '%') END,
  '  ', "dbo".nn_formatted(elapsed_ms / 1, 1), ' s') AS message
FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)
GO
SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
FROM "dbo".nn_version_epoch
WHERE version = 1 AND epoch = coalesce(1, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)) AND validation_z < 1 AND N'regress' <> 'language'
GO
SELECT CASE WHEN N'table' = 'table' AND N'rectified_error' LIKE 'rectified%' AND 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  SELECT input, targets FROM #staged WHERE split = N'train'
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, NULL, @examples);
GO
UPDATE "dbo".nn_version SET training_scale = target_scale,
  target_scale = target_scale * (SELECT "dbo".nn_clamp(coalesce(ratio, 1), 1, 1) FROM (
    -- How far the training rows' predictions are from adding up to their targets. A few large targets give
    -- gradients that Adam damps, so a model of a skewed amount tends to fall short.
    SELECT sum(CAST(target AS FLOAT)) / nullif(sum(CAST(CASE WHEN N'rectified_error' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END AS FLOAT)), 1) AS ratio
    FROM (
      SELECT * FROM "#nn_scratch"
    ) AS scored
  ) AS totals)
WHERE version = 1;
GO
INSERT INTO "dbo".nn_version_score (version, target, best, score, n) SELECT 1, target, best, score, n FROM (
  -- A score is the prediction or, of two classes, the positive one's probability, rounded down to two digits. Decoys do not count.
  -- A regressor's target is kept only to the nearest eighth of its scale.
  SELECT target, best, score, count(*) AS n
  FROM (
    SELECT target, best, coalesce(floor(x * CASE WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 ELSE 1 END) / CASE WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 WHEN abs(x) >= 1 THEN 1 ELSE 1 END, 1) AS score
    FROM (
      SELECT CAST(CASE WHEN classes > 1 THEN target ELSE floor(1 * "dbo".nn_clamp(CAST(target AS FLOAT), -1, 1) + 1) END AS INTEGER) AS target, CAST(CASE WHEN classes > 1 THEN best ELSE 1 END AS INTEGER) AS best,
             CAST(CASE classes WHEN 1 THEN CASE WHEN N'rectified_error' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END
                               WHEN 1 THEN abs(CASE WHEN target = positive_id THEN 1 ELSE 1 END - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 1, 1))) END AS FLOAT) AS x
      FROM "#nn_scratch" AS scored
      CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
      CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = CAST(NULL AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives
      WHERE N'regress' <> 'anomaly' OR target = 1
    ) AS exact
  ) AS rounded
  GROUP BY target, best, score
) AS counts;
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND N'regress' = 'anomaly' THEN 1 ELSE 1 END AS holds
GO
SELECT COLUMN_NAME AS name FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = N'dbo' AND TABLE_NAME = N'risk' ORDER BY ORDINAL_POSITION
GO
DROP VIEW IF EXISTS "dbo"."risk";

GO

CREATE VIEW "dbo"."risk" AS
SELECT
  "id", "plan", "spend", "joined", "active", "taste", "country", "note", "churned", "worth",
  nn_value AS "prediction"
FROM "dbo"."customers" AS source
CROSS APPLY "dbo".nn_answer(N'churn', 1,
  (CAST('[' AS VARCHAR(MAX)) +
    "dbo".nn_numeral(CAST("spend" AS FLOAT)) + ',' +
    "dbo".nn_numeral(NULL) + ',' +
    "dbo".nn_numeral(NULL) + ',' +
    "dbo".nn_numeral(NULL) + ',' +
    "dbo".nn_numeral("dbo".nn_seconds("joined")) + ']'),
  (N'[' +
    COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
    COALESCE("dbo".nn_quoted(CAST(CASE "active" WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
    COALESCE("dbo".nn_quoted(CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
    COALESCE("dbo".nn_quoted(CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
  "dbo".nn_elements(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1)) AS nn_answer
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'risk' AND schema_id IN (SCHEMA_ID(N'dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT TOP (1) * FROM (SELECT * FROM "dbo"."risk") AS first_rows
GO
SELECT usable, total - usable AS skipped, need,
       CASE WHEN total = 1 THEN concat(N'customers', ' is empty.') WHEN usable = 1 THEN concat(N'customers', ' has no row with ', need, '.') END AS message
FROM (SELECT count(*) AS usable, CASE WHEN N'regress' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM (SELECT *, 'test' AS split, 1 AS fold FROM (
  -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
  -- A class that the version has is known in any spelling that no other class shares.
  SELECT * FROM (
    SELECT [key], ordinal, recency, fingerprint, c3, c5, c9, c2, c4, c6,
           CASE WHEN N'regress' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                THEN coalesce(alike_label, truth_label, CASE WHEN N'float8' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
           END AS answer,
           CASE WHEN N'regress' = 'classify' THEN target_number WHEN N'regress' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
    FROM (
      SELECT *, CASE WHEN N'regress' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
             CASE WHEN N'regress' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
             CASE WHEN N'regress' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'float8' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
      FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
              CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              "spend" AS c3, "active" AS c5, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
       FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
    ) AS source
    LEFT JOIN (
      SELECT min(folded) AS folded_label, min(label) AS alike_label
      FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
      GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
    ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
    LEFT JOIN (
      SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
      WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
        SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
        GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
    ) AS yes_and_no ON label_truth = truth
  ) AS labelled
  WHERE answer IS NOT NULL OR (N'regress' <> 'classify' AND quantity IS NOT NULL)
) AS usable) AS usable_rows) AS kept,
     (SELECT count(*) AS total FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
             CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
             "spend" AS c3, "active" AS c5, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
      FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS given
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(target) + ']') AS targets FROM (
    SELECT nn_rows.*, nn_input FROM (-- Each record with its target, which is NULL for a label that the version does not have.
    SELECT records.*, CAST(CASE WHEN N'regress' <> 'classify' THEN (quantity - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT) ELSE known.id END AS REAL) AS target
    FROM (SELECT *, 'test' AS split, 1 AS fold FROM (
      -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
      -- A class that the version has is known in any spelling that no other class shares.
      SELECT * FROM (
        SELECT [key], ordinal, recency, fingerprint, c3, c5, c9, c2, c4, c6,
               CASE WHEN N'regress' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                    THEN coalesce(alike_label, truth_label, CASE WHEN N'float8' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
               END AS answer,
               CASE WHEN N'regress' = 'classify' THEN target_number WHEN N'regress' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
        FROM (
          SELECT *, CASE WHEN N'regress' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
                 CASE WHEN N'regress' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
                 CASE WHEN N'regress' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'float8' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
          FROM (SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
                  CAST("worth" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("worth" AS DECIMAL(1, 1)) = "worth" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("worth" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "worth", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
                  "spend" AS c3, "active" AS c5, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "joined" AS c4, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6
           FROM "dbo"."customers" AS source /* Only PostgreSQL needs a fence here. */) AS source
        ) AS source
        LEFT JOIN (
          SELECT min(folded) AS folded_label, min(label) AS alike_label
          FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
          GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
        ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
        LEFT JOIN (
          SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
          WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
            SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
            GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
        ) AS yes_and_no ON label_truth = truth
      ) AS labelled
      WHERE answer IS NOT NULL OR (N'regress' <> 'classify' AND quantity IS NOT NULL)
    ) AS usable) AS records
    LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    WHERE split <> 'train' OR known.id IS NOT NULL OR N'regress' <> 'classify') AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_inputs(1,
      (CAST('[' AS VARCHAR(MAX)) +
        "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral(NULL) + ',' +
        "dbo".nn_numeral("dbo".nn_seconds(c4)) + ']'),
      (N'[' +
        COALESCE("dbo".nn_quoted(NULL), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N',' +
        COALESCE("dbo".nn_quoted(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), N'null') + N']'),
      "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), fold) AS nn_input) AS nn_encoded
  ) AS encoded
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, NULL, @examples);
GO
WITH
  scored AS (
    -- Each scored row with the class that is predicted for it. Its score is the log-odds of the positive class.
    SELECT scored.*, CASE WHEN CAST(NULL AS INTEGER) IS NULL THEN best
                          WHEN score >= LOG(CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN CAST(NULL AS FLOAT) / (1 - CAST(NULL AS FLOAT)) END) THEN CAST(NULL AS INTEGER) ELSE 1 - CAST(NULL AS INTEGER) END AS decided
    FROM (
      SELECT * FROM "#nn_scratch"
    ) AS scored
  ),
  of_task AS (
    SELECT m.*
    FROM (
      SELECT avg(miss * miss) AS squared, avg(abs(miss)) AS absolute, VARP(y) AS variance, avg(power(y - (CAST(1 AS FLOAT) - CAST(1 AS FLOAT)) / CAST(1 AS FLOAT), 1)) AS guessed
      FROM (SELECT CAST(target AS FLOAT) AS y, CASE WHEN N'rectified_error' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END - CAST(target AS FLOAT) AS miss FROM scored) AS misses
    ) AS totals
    CROSS APPLY (VALUES
      (1, 'rmse', CAST(1 AS FLOAT) * sqrt(squared)),
      (1, 'mae', CAST(1 AS FLOAT) * absolute),
      (1, 'r2', 1 - squared / nullif(variance, 1)),
      (1, 'baseline_rmse', CAST(1 AS FLOAT) * sqrt(guessed))
    ) AS m (place, metric, value)
    
  ),
  metrics (place, metric, value) AS (
    SELECT 1, 'rows', CAST(CASE WHEN N'regress' = 'language' THEN 1 ELSE (SELECT count(*) FROM scored) END AS FLOAT)
    UNION ALL SELECT 1, 'skipped_rows', nullif(1, 1)
    UNION ALL SELECT * FROM of_task
  )
SELECT metric, value FROM metrics WHERE value IS NOT NULL ORDER BY place, metric COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
DECLARE @model NVARCHAR(MAX) = N'awkward';
EXEC "dbo".nn_lease @model, 1
GO
-- A run's version, before anything is known of it.
INSERT INTO "dbo".nn_name (model) SELECT N'awkward' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'awkward');
INSERT INTO "dbo".nn_version (version, model, origin, created_at, task, loss, epochs, examples, batches, steps, prior_steps, prior_epochs)
VALUES (1, N'awkward', 1, SYSDATETIMEOFFSET(), 'classify', 'cross_entropy', 1, 1, 1, 1, 1, 1);
GO
INSERT INTO "dbo".nn_version_option VALUES
  (1, N'source', 1, N'awkward'),
  (1, N'target', 1, N'y'),
  (1, N'features', 1, NULL),
  (1, N'features', 1, N'v'),
  (1, N'hidden', 1, NULL),
  (1, N'hidden', 1, N'1'),
  (1, N'epochs', 1, N'1'),
  (1, N'steps', 1, N'1')
GO
SELECT CASE
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND N'y' IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN concat('there is no run of model "', N'awkward', '" to resume.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN NULL
  WHEN checkpoint_step > 1
    THEN concat('the training of model "', N'awkward', '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND published IS NOT NULL
    THEN concat('model "', N'awkward', '" already exists. Choose another name', CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
END AS message
FROM (SELECT (SELECT version FROM "dbo".nn_name WHERE model = N'awkward') AS published) AS names,
     (SELECT max(steps) AS checkpoint_step FROM "dbo".nn_version WHERE version IN (
       -- The versions of a model that its name does not point to, other than this one.
       SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
       EXCEPT SELECT version FROM "dbo".nn_name
       EXCEPT SELECT previous FROM "dbo".nn_name
     )) AS interrupted
GO
SELECT CASE
  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN NULL
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN CASE
    WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
      THEN concat(flag, ' does not go with --task anomaly.') END
  WHEN CASE WHEN N'y' IS NULL THEN 1 ELSE 1 END = CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END
    THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
  WHEN scope = 'tables' AND N'y' IS NULL THEN concat(flag, ' goes with --target.')
  WHEN scope = 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN concat(flag, ' goes with --text.')
  WHEN scope = 'transformer' AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' AND (
         (o.name = 'hidden' AND (SELECT max(place) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden') <> 1)
         OR CAST(NULL AS NVARCHAR(MAX)) <> 'relu')
    THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
  WHEN coalesce(CAST(NULL AS INTEGER), 1) % CAST(NULL AS INTEGER) > 1
    THEN concat('--heads ', CAST(NULL AS INTEGER), ' does not divide --embedding ', coalesce(CAST(NULL AS INTEGER), 1), '.')
END AS message
FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
WHERE version = 1 AND (o.type <> 'flag' OR value = 'true')
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'classify' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'classify' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'awkward', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) > 1 THEN 1 ELSE CAST(NULL AS INTEGER) END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * CAST(NULL AS INTEGER) ELSE size END) * CASE N'table' WHEN 'sequence' THEN CAST(NULL AS INTEGER) ELSE 1 END,
         concat('--batch ', CAST(NULL AS INTEGER))
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'awkward' IS NULL AND CAST(NULL AS INTEGER) IS NULL THEN 'say what to learn from with --from.' END AS message
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'awkward' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'awkward' AND schema_id IN (SCHEMA_ID(N'dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("v" AS NVARCHAR(MAX)) AS content FROM "dbo"."awkward" AS source WHERE "v" IS NOT NULL) AS sample
GO
UPDATE "dbo".nn_version_option SET value = N'"dbo"."awkward"' WHERE version = 1 AND name = N'source' AND place = 1
GO
SELECT CASE WHEN -- The published version is already all that is asked for.
CAST(NULL AS INTEGER) = (SELECT version FROM "dbo".nn_name WHERE model = N'awkward') AND CAST(NULL AS INTEGER) IS NULL AND (
  1 = 1
  OR (1 >= 1 + CAST(1 AS BIGINT) * 1
      AND (1 = 1 + 1 OR (1 IS NULL AND 1 IS NULL)))) THEN 1 ELSE 1 END AS holds
GO
UPDATE "dbo".nn_version SET
  input_column = coalesce(CAST(NULL AS NVARCHAR(MAX)), CAST(NULL AS NVARCHAR(MAX)), input_column),
  target_column = CASE WHEN task <> 'language' THEN coalesce(CAST(NULL AS NVARCHAR(MAX)), N'y', target_column) END
WHERE version = 1;
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) AND N'y' IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- The target's values. Text may hold numbers too, with a stray word or a mark for a missing value among them.
  SELECT count(*) AS classes, count(target_number) AS numbers,
         count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 1 THEN 1 END) AS fractions,
         count(DISTINCT written) AS written_values, sum(CASE WHEN written IS NOT NULL THEN n ELSE 1 END) AS written_rows,
         count(CASE WHEN written <> floor(written) OR written IS NULL THEN 1 END) AS unlike_codes,
         sum(CASE WHEN written IS NULL AND "dbo".nn_is_mark(t) = CAST(1 AS BIT) THEN n ELSE 1 END) AS strays,
         count("dbo".nn_truth(t)) AS truths, count(CASE WHEN LEN(t) = 1 THEN 1 END) AS letters
  FROM (
    SELECT *, "dbo".nn_read_number(t, 'point') AS written FROM (
      SELECT target_number, min(t) AS t, count(*) AS n
      FROM (SELECT target_number, CASE WHEN target_number IS NULL THEN target_text END AS t FROM (SELECT concat(CAST(CONVERT(VARCHAR(1), "a_datetime", 1) AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_float" AS DECIMAL(1, 1)) = "a_float" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_float" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_float", 1) END AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_money" AS DECIMAL(1, 1)) = "a_money" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_money" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_money", 1) END AS NVARCHAR(MAX)), ':', CAST("dbo".nn_hex_text(CAST("a_binary" AS VARBINARY(MAX))) AS NVARCHAR(MAX))) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, concat("dbo".nn_fingerprint(('[' + "dbo".nn_numeral(CAST("y" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint('[]')) AS fingerprint,
              CAST("y" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("y" AS DECIMAL(1, 1)) = "y" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("y" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "y", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              1 AS c0
       FROM "dbo"."awkward" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS targets
      WHERE target_number IS NOT NULL OR t IS NOT NULL
      GROUP BY target_number, t COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS counted
  ) AS distinct_targets
) AS given
GO
-- Numbers are classes if they are two, or whole and few. Those written as text must be many, and unlike codes.
-- Yes and no in several spellings are two classes.
UPDATE "dbo".nn_version SET
  task = chosen,
  target_type = CASE WHEN chosen = 'regress' OR fractions > 1 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                     WHEN column_type = 'boolean' OR mixed_truths = 1 THEN 'boolean' ELSE 'varchar' END
FROM (
  SELECT fractions, type AS column_type, CASE WHEN truths = classes AND classes > 1 AND letters < classes THEN 1 END AS mixed_truths,
         coalesce(CAST(NULL AS NVARCHAR(MAX)), CASE
    WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN N'classify'
    WHEN (SELECT min(CASE WHEN lower(value) = lower(concat(N'y', '=number')) THEN 'number'
                     WHEN lower(value) = lower(concat(N'y', '=category')) THEN 'category' END)
     FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') IS NOT NULL
      THEN CASE (SELECT min(CASE WHEN lower(value) = lower(concat(N'y', '=number')) THEN 'number'
                       WHEN lower(value) = lower(concat(N'y', '=category')) THEN 'category' END)
       FROM "dbo".nn_version_option WHERE version = 1 AND name = 'kind') WHEN 'number' THEN 'regress' ELSE 'classify' END
    WHEN numbers > 1 AND (fractions > 1 OR numbers > 1) THEN 'regress'
    WHEN (strays <= 1 OR 1 * strays <= written_rows OR (strays < written_rows AND 1 * (classes - written_values) < classes)) AND written_values > 1
         AND (1 * written_values > written_rows OR (written_values > 1 AND unlike_codes > 1)) THEN 'regress'
    ELSE 'classify' END) AS chosen
  FROM "#nn_scratch" AS profile, (SELECT * FROM (VALUES
    (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'y' COLLATE Latin1_General_BIN2 + NCHAR(1)
) AS choice
WHERE version = 1;
GO
SELECT CASE WHEN N'classify' = 'regress' AND CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL
  THEN concat('--positive names a class, and ', concat('column "', N'y', '" of ', N'awkward'), ' is a quantity. Use --task classify.')
END AS message
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'classes' AS limited, classes AS amount, concat('column "', N'y', '" of ', N'awkward') AS asker FROM "#nn_scratch" AS profile WHERE N'classify' = 'classify'
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE
  WHEN asked_column IS NULL THEN concat('--kind ', asked, ' must be a column of ', N'awkward', ', then = and number, category, text or date.')
  WHEN asked_kind = 'text' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN concat('--kind ', asked, ' is not available on ', N'SQL Server', ', which learns from no free text.')
  WHEN count(*) OVER (PARTITION BY asked_column) > 1 THEN concat('--kind ', asked, ' names a column that has another kind.')
END AS message
FROM (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds
UNION ALL
SELECT concat('--features names the target, "', value, '".') FROM "dbo".nn_version_option
WHERE version = 1 AND name = 'features' AND value COLLATE Latin1_General_BIN2 + NCHAR(1) = N'y' COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
-- A column is pending until a sample has shown what to make of it.
INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width, spelling)
SELECT 1, number, name,
       coalesce(asked_kind, CASE type WHEN 'vector' THEN 'vector' WHEN 'nested' THEN 'unused' ELSE 'pending' END),
       CASE WHEN type = 'nested' THEN 'nested; give its fields columns of their own'
            ELSE 'divided by its largest absolute value' END, 1, 1, spelling
FROM (SELECT * FROM (VALUES
  (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c LEFT JOIN (
  -- Each value of --kind, with the column and the kind that it names, if it does.
  SELECT value AS asked, number AS asked_column, asked_kind
  FROM "dbo".nn_version_option AS given LEFT JOIN (
    SELECT number, asked_kind, lower(concat(name, '=', word)) AS spelt
    FROM (SELECT * FROM (VALUES
      (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
      (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS listed (number, name, type, is_key, spelling)) AS c CROSS JOIN (VALUES ('number', 'number'), ('category', 'category'), ('text', 'text'), ('date', 'moment')) AS words (word, asked_kind)
  ) AS choices ON lower(value) = spelt
  WHERE version = 1 AND given.name = 'kind' AND place > 1
) AS asked_kinds ON asked_column = number
WHERE (N'y' IS NULL OR name COLLATE Latin1_General_BIN2 + NCHAR(1) <> N'y' COLLATE Latin1_General_BIN2 + NCHAR(1))
  AND name COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'exclude' AND place > 1)
  AND (NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1)
       OR name COLLATE Latin1_General_BIN2 + NCHAR(1) IN (SELECT value COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features'));

-- A classifier of one array column, apart from a key, takes that as a whole vector.
UPDATE "dbo".nn_version SET encoding = 'vector', input_column = lone
FROM (
  SELECT min(column_name) AS lone FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
    (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
    (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
  ) AS listed (number, name, type, is_key, spelling)) AS c ON number = feature
  WHERE version = 1 AND (EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'features' AND place > 1) OR (is_key = CAST(1 AS BIT) AND name <> 'id'))
  HAVING count(*) = 1 AND min(kind) = 'vector'
) AS content
WHERE version = 1 AND task = 'classify';
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'columns' AS limited, count(*) AS amount, N'awkward' AS asker FROM "dbo".nn_version_feature WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'vector' = 'vector' THEN 1 ELSE 1 END AS holds
GO
DELETE FROM "dbo".nn_version_feature WHERE version = 1 AND first = 1;
INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width)
SELECT 1, 1, N'v', 'vector', 'divided by its largest absolute value', 1, 1
WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1);
UPDATE "dbo".nn_version_feature SET column_name = N'v' WHERE version = 1;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'width' AS limited, first_width AS amount, concat('column "', column_name, '" of ', N'awkward') AS asker
  FROM (
    -- A few rows show whether a vector is too wide, before all are read.
    SELECT feature, max("dbo".nn_width(content)) AS first_width FROM (
      (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c7 AS content FROM (SELECT *, 1 AS split FROM (SELECT concat(CAST(CONVERT(VARCHAR(1), "a_datetime", 1) AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_float" AS DECIMAL(1, 1)) = "a_float" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_float" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_float", 1) END AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_money" AS DECIMAL(1, 1)) = "a_money" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_money" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_money", 1) END AS NVARCHAR(MAX)), ':', CAST("dbo".nn_hex_text(CAST("a_binary" AS VARBINARY(MAX))) AS NVARCHAR(MAX))) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, concat("dbo".nn_fingerprint(CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint(('[' + "dbo".nn_numeral(CAST("y" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint('[]')) AS fingerprint,
              CAST("y" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("y" AS DECIMAL(1, 1)) = "y" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("y" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "y", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
              CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7
       FROM "dbo"."awkward" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS records) AS v WHERE content IS NOT NULL) AS first_rows)
    ) AS vectors GROUP BY feature
  ) AS widths JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = widths.feature
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'vector' = 'table' AND N'classify' = 'regress' AND EXISTS (SELECT 1 FROM (SELECT * FROM (VALUES
  (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = N'y' COLLATE Latin1_General_BIN2 + NCHAR(1) AND type <> 'number') THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A copy, so that the source is read once. The lowest draws are held out.
  SELECT *, "dbo".nn_random(1, concat('split:', [key])) AS draw FROM (
    -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
    -- A class that the version has is known in any spelling that no other class shares.
    SELECT * FROM (
      SELECT [key], ordinal, recency, fingerprint, c7,
             CASE WHEN N'classify' = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                  THEN coalesce(alike_label, truth_label, CASE WHEN N'bigint' = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 1 THEN 'false' END END, target_text)
             END AS answer,
             CASE WHEN N'classify' = 'classify' THEN target_number WHEN N'classify' = 'anomaly' THEN 1 WHEN abs(target_value) < 1 THEN target_value END AS quantity
      FROM (
        SELECT *, CASE WHEN N'classify' = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
               CASE WHEN N'classify' = 'classify' AND (1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
               CASE WHEN N'classify' = 'classify' AND ((1 > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') OR N'bigint' = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
        FROM (SELECT concat(CAST(CONVERT(VARCHAR(1), "a_datetime", 1) AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_float" AS DECIMAL(1, 1)) = "a_float" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_float" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_float", 1) END AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_money" AS DECIMAL(1, 1)) = "a_money" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_money" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_money", 1) END AS NVARCHAR(MAX)), ':', CAST("dbo".nn_hex_text(CAST("a_binary" AS VARBINARY(MAX))) AS NVARCHAR(MAX))) AS [key], CAST(NULL AS BIGINT) AS ordinal, 1 AS recency, concat("dbo".nn_fingerprint(CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), ':', "dbo".nn_fingerprint(('[' + "dbo".nn_numeral(CAST("y" AS FLOAT)) + ']')), ':', "dbo".nn_fingerprint('[]')) AS fingerprint,
                CAST("y" AS FLOAT) AS target_number, CAST(CASE WHEN TRY_CAST("y" AS DECIMAL(1, 1)) = "y" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("y" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "y", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS target_text, CAST(NULL AS NVARCHAR(MAX)) AS document,
                CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7
         FROM "dbo"."awkward" AS source /* Only PostgreSQL needs a fence here. */) AS source
      ) AS source
      LEFT JOIN (
        SELECT min(folded) AS folded_label, min(label) AS alike_label
        FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = 1) AS labels
        GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
      ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
      LEFT JOIN (
        SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
        WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx') AND version IN (
          SELECT version FROM "dbo".nn_version_label WHERE version = 1 AND (freq > 1 OR CAST(NULL AS NVARCHAR(MAX)) = 'onnx')
          GROUP BY version HAVING count(*) = 1 AND sum(coalesce("dbo".nn_truth(label), 1)) = 1)
      ) AS yes_and_no ON label_truth = truth
    ) AS labelled
    WHERE answer IS NOT NULL OR (N'classify' <> 'classify' AND quantity IS NOT NULL)
  ) AS usable
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT usable, total - usable AS skipped, need,
         CASE WHEN total = 1 THEN concat(N'awkward', ' is empty.') WHEN usable = 1 THEN concat(N'awkward', ' has no row with ', need, '.') END AS message
  FROM (SELECT count(*) AS usable, CASE WHEN N'classify' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM "#nn_scratch" AS usable_rows) AS kept,
       (SELECT count(*) AS total FROM "dbo"."awkward" AS source) AS given
) AS given
GO
SELECT CASE
  WHEN message IS NOT NULL THEN message
  WHEN 1 = usable THEN concat('--validation leaves no row of ', N'awkward', ' to train on.')
  WHEN N'vector' = 'table' AND CAST(NULL AS INTEGER) IS NULL AND usable < 1
    THEN concat(N'awkward', ' has ', usable, CASE WHEN N'classify' = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 1.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'awkward') IS NOT NULL AND 1 = 1 AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN '--only-if-better needs held-out rows. Give --validation or --test.'
END AS message
FROM "#nn_scratch" AS counts
GO
SELECT CASE WHEN N'vector' = 'table' AND (SELECT sum(CASE kind WHEN 'vector' THEN 1 ELSE 1 END) FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
 WHERE version = 1 AND is_key = CAST(1 AS BIT) AND lower(name) <> 'id') < 1 AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'vector' = 'table' AND N'classify' = 'regress' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN (CAST(NULL AS INTEGER) IS NULL OR (N'vector' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE
  WHEN 1 = 1 AND unseen IS NOT NULL
    THEN concat('model "', N'awkward', '" has ', (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), ' classes, and "', unseen, '" is not one of them.')
  WHEN known = 1 THEN concat('model "', N'awkward', '" knows none of the labels in ', N'awkward', '. They are such as "', left(unseen, 1), '", and its own such as "',
         (SELECT left(min(label), 1) FROM "dbo".nn_version_label WHERE version = 1), '".')
  WHEN known = 1 AND (N'classify' = 'classify' OR lowest = highest) AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'hand'
    THEN concat(concat('column "', N'y', '" of ', N'awkward'), ' has only one value in the training rows, so there is nothing to learn.')
  WHEN N'1' IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = N'1' COLLATE Latin1_General_BIN2 + NCHAR(1))
    THEN concat('--positive ', N'1', ' is not a value of ', concat('column "', N'y', '" of ', N'awkward'), '.')
END AS message
FROM (SELECT min(label) AS unseen FROM "#nn_scratch" AS seen WHERE N'classify' = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS others,
     (SELECT count(*) AS known, min(lowest) AS lowest, max(highest) AS highest FROM "#nn_scratch" AS seen
      WHERE N'classify' = 'regress' OR NOT label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = 1)) AS usable
GO
-- A resumed run's options are checked here too, once its task and its classes are known.
SELECT CASE
  WHEN N'classify' = 'anomaly' AND (CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL OR CAST(1 AS BIT) = CAST(1 AS BIT))
    THEN '--test and --only-if-better need a target, and a model of anomalies has none.'
  WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL AND (N'classify' <> 'classify' OR classes <> 1)
    THEN concat('--threshold is for a target of two classes', CASE N'classify' WHEN 'classify' THEN concat(', and this one has ', classes) END, '.')
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND N'classify' <> 'regress' THEN '--interval is for a target that is a quantity. If this one is, give --task regress.'
  WHEN CAST(NULL AS FLOAT) IS NOT NULL AND CAST(NULL AS INTEGER) IS NOT NULL AND N'cross_entropy' NOT LIKE '%interval'
    THEN concat('--resume cannot give model "', N'awkward', '" an --interval. Start again with --replace.')
  WHEN 1 < floor(1 + 1 / (1 - CAST(NULL AS FLOAT)))
    THEN concat('--interval ', CAST(NULL AS FLOAT), ' needs ', CAST(floor(1 + 1 / (1 - CAST(NULL AS FLOAT))) AS INTEGER), ' validation rows, and there are ', 1,
                '. Give more rows, or a larger --validation.')
  WHEN 1 = 1 AND (N'classify' = 'anomaly' OR CAST(NULL AS NVARCHAR(MAX)) = 'f1')
    THEN concat(CASE N'classify' WHEN 'anomaly' THEN '--task anomaly' ELSE '--threshold f1' END, ' needs validation rows. Give a --validation above 1.')
END AS message
FROM (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
GO
SELECT CASE WHEN (CAST(NULL AS INTEGER) IS NULL OR (N'vector' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind = 'vector') THEN 1 ELSE 1 END AS holds
GO
SELECT * INTO "#nn_scratch" FROM (
  -- It is quicker to see that a vector lies within a bound than to find its largest element.
  SELECT feature, max(magnitude) AS bound
  FROM (SELECT feature, "dbo".nn_magnitude(content, 1) AS magnitude FROM (
    (SELECT TOP (1) * FROM (SELECT * FROM (SELECT 1 AS feature, split, c7 AS content FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records) AS v WHERE split = 'train') AS first_rows)
  ) AS sample) AS magnitudes
  WHERE magnitude <= 1 GROUP BY feature
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each vector column's widths, its faults, and the largest absolute value that training sees.
  SELECT feature, count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN width IS NOT NULL AND magnitude > 1 THEN 1 END) AS unsound,
         coalesce(CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NOT NULL THEN CAST(NULL AS FLOAT) END, nullif(max(CASE WHEN split = 'train' AND magnitude <= 1 THEN magnitude END), 1), 1) AS scale
  FROM (
    SELECT vectors.feature, split, "dbo".nn_width(content) AS width,
           "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN coalesce(bound, 1) ELSE 1 END) AS magnitude
    FROM (
      (SELECT 1 AS feature, split, c7 AS content FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records)
    ) AS vectors LEFT JOIN "#nn_scratch" AS sampled ON sampled.feature = vectors.feature 
  ) AS measured
  GROUP BY feature
) AS given
GO
SELECT concat('column "', column_name, '" of ', N'awkward', fault) AS message FROM (
  SELECT column_name, CASE
    WHEN missing > 1 AND N'vector' = 'vector' THEN concat(' is NULL in ', missing, ' of its rows')
    WHEN shortest <> longest THEN concat(' holds vectors of unequal length, from ', shortest, ' to ', longest)
    WHEN longest = 1 THEN ' holds only empty vectors'
    WHEN longest <> CAST(NULL AS INTEGER) THEN concat(' holds vectors of length ', longest, ', and the model takes ', CAST(NULL AS INTEGER))
    WHEN unsound > 1 THEN concat(' holds a NULL, NaN or infinite element in ', unsound, ' of its rows')
  END AS fault
  FROM "#nn_scratch" AS p JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = p.feature
) AS faults
WHERE fault IS NOT NULL
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'width' AS limited, count(*) AS amount, N'awkward' AS asker FROM "dbo".nn_version_input WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT 1, feature, measure, bucket, n FROM (
  -- The same for vectors, whose ranges are those of their largest element and of a weighted `sum` of all.
  SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, count(*) AS n
  FROM (
    SELECT feature, fault, magnitude, CASE WHEN fault IS NULL THEN CAST("dbo".nn_digest(content) AS FLOAT) / 1 END AS total
    FROM (
      SELECT *, CASE WHEN content IS NULL THEN 'missing' WHEN "dbo".nn_width(content) <> width THEN 'unreadable' WHEN magnitude <= 1 THEN NULL ELSE 'unreadable' END AS fault
      FROM (
        SELECT vectors.feature, width, content, "dbo".nn_magnitude(content, 1) AS magnitude
        FROM (
          (SELECT 1 AS feature, split, c7 AS content FROM (SELECT * FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
              ) AS r CROSS JOIN "#nn_scratch" AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
              LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records WHERE split = 'train' AND (1 * draw - floor(1 * draw)) * 1 < 1) AS records)
        ) AS vectors JOIN "dbo".nn_version_feature AS f ON version = 1 AND f.feature = vectors.feature 
      ) AS measured
    ) AS judged 
  ) AS summed
  CROSS APPLY (VALUES
    ('rows', 1), (fault, 1), ('range', CASE WHEN fault IS NULL THEN floor(1 * LOG(magnitude + 1)) END), ('sum', floor(1 * sign(total) * LOG(1 + abs(total))))
  ) AS measures (measure, bucket)
  WHERE measure IS NOT NULL AND bucket IS NOT NULL
  GROUP BY feature, measure, bucket
) AS counts;
GO
SELECT CASE WHEN N'vector' = 'table' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE N'classify' WHEN 'regress' THEN 'Task: regress, as the target is a quantity.'
  WHEN 'anomaly' THEN concat('Task: anomaly, learnt by telling the rows from decoys that are made of their values.',
    CASE WHEN 1 < 1 THEN ' With so few rows, it will miss some odd ones and mark more ordinary ones.' END) ELSE concat(
  'Task: classify, into ', count(*), ' classes.',
  CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL AND count(*) > 1 AND N'bigint' = 'bigint' THEN ' If they are counts or amounts, give --task regress.' END) END AS message
FROM "dbo".nn_version_label WHERE version = 1
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'a_datetime', N'moment', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_float', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_money', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_binary', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'a_rowversion', N'nested', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'counter', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'v', N'vector', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'y', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX))),
  (1, N'doubled', N'number', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
        WHERE version = 1 AND kind NOT IN ('unused', 'vector', 'category', 'text') AND type = 'text') THEN 1 ELSE 1 END AS holds
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, 'hidden', place, CAST(units AS NVARCHAR(MAX))
FROM (
  -- Wide is one vector, or hundreds of columns, like the pixels of an image.
  SELECT CASE WHEN N'classify' = 'language' THEN 'text'
              WHEN N'vector' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
              ELSE 'table' END AS input_kind,
         coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
         (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
) AS facts
CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
CROSS APPLY (VALUES
  (1, NULL),
  (1, CASE WHEN N'vector' = 'sequence' THEN 1 * CAST(NULL AS INTEGER)
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 1) THEN 1
           WHEN input_kind = 'wide' THEN 1
           -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
           WHEN NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN NULL
           WHEN classes > 1 THEN 1 WHEN classes > 1 THEN 1 ELSE 1 END),
  (1, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 1 THEN 1 ELSE 1 END
           WHEN input_kind = 'table' AND classes <= 1 AND coalesce(pieces, 1) = 1 THEN 1 END)
) AS sizes (place, units)
WHERE (place = 1 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden');
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  SELECT name, value FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'vector' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  CROSS APPLY (VALUES
    -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
    ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN N'vector' = 'sequence' THEN 'light_adam' WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'centred_adam'
                       WHEN input_kind = 'wide' AND N'classify' = 'classify' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'momentum' ELSE 'adam' END),
    -- A distributed step is slow to start, so its batches are few and large.
    ('batch', CAST(CAST(CASE
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT)
        THEN power(1, floor(1 + LOG("dbo".nn_clamp(floor(1 + 1 * sqrt(1)), 1, "dbo".nn_clamp(1 / 1, 1, 1))) / LOG(1)))
      WHEN N'vector' = 'sequence' THEN 1
      WHEN input_kind = 'table' THEN "dbo".nn_clamp(floor(1 / 1), 1, 1)
      WHEN 1 < 1 THEN 1
      WHEN 1 < 1 THEN 1
      WHEN input_kind = 'text' THEN 1
      ELSE 1 END AS INTEGER) AS NVARCHAR(MAX)))
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that depend on the optimiser and the batch.
  SELECT name, value FROM (
    SELECT input_kind, CASE WHEN N'classify' = 'regress' THEN 1 WHEN input_kind = 'table' THEN 1 ELSE 1 END AS caution,
           CASE WHEN input_kind = 'table' AND N'momentum' = 'averaged_adam' THEN 1 END AS averages,
           CASE WHEN input_kind = 'text' AND N'momentum' IN ('light_adam', 'centred_adam') AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 END AS boosts,
           (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) AS labels
    FROM (
      -- Wide is one vector, or hundreds of columns, like the pixels of an image.
      SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                  WHEN N'vector' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                  ELSE 'table' END AS input_kind,
             coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
             (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
    ) AS facts
  ) AS cautious
  CROSS APPLY (VALUES
    ('lr', CAST(CAST(CASE
      WHEN N'momentum' = 'sgd' THEN 1 * caution
      WHEN N'momentum' = 'momentum' THEN CASE WHEN 1 < 1 THEN 1 WHEN 1 < 1 THEN 1 ELSE 1 END * caution
      WHEN N'vector' = 'sequence' AND boosts = 1 THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN N'momentum' = 'centred_adam' THEN CASE WHEN 1 < 1 THEN 1 WHEN input_kind = 'text' THEN 1 ELSE 1 END
      WHEN N'vector' = 'sequence' THEN "dbo".nn_clamp(1 / CAST(NULL AS INTEGER), 1, 1)
      WHEN averages = 1 OR (CAST(1 AS BIT) = CAST(1 AS BIT) AND input_kind = 'table') THEN 1
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT) OR input_kind = 'table' OR 1 >= 1 THEN 1
      WHEN input_kind = 'wide' THEN 1
      ELSE 1 END AS DECIMAL(1, 1)) AS NVARCHAR(MAX))),
    -- A token's own rows learn from few examples, so they must move far for each.
    ('token_boost', CASE WHEN boosts = 1 THEN CASE N'vector' WHEN 'sequence' THEN '1' ELSE '1' END END),
    -- Sampling saves a transformer less, and costs it more accuracy.
    ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN N'vector' = 'window' AND labels > 1 THEN '1' WHEN labels > 1 THEN '1' END),
    ('weight_decay', CASE WHEN N'momentum' = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '1' ELSE '1' END
      WHEN averages IS NULL THEN '1' WHEN 1 < 1 AND N'classify' <> 'anomaly' THEN '1' ELSE '1' END),
    -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
    ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
    ('patience', CASE WHEN averages = 1 AND 1 IS NULL AND 1 IS NULL AND coalesce(CAST(NULL AS NVARCHAR(MAX)), 'constant') = 'constant'
                      THEN CAST(CAST("dbo".nn_clamp(floor(1 * 1 / nullif(1, 1) + 1), 1, 1) AS INTEGER) AS NVARCHAR(MAX)) END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- A quantity takes more steps to pin down than a class.
UPDATE "dbo".nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 1 THEN 1 ELSE coalesce(1, "dbo".nn_clamp(
  coalesce(CEILING(CAST(1 AS FLOAT) / new_batches), 1),
  "dbo".nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 1 * many_batches AND N'momentum' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1
         WHEN new_batches > many_batches THEN 1 WHEN N'momentum' IN ('light_adam', 'centred_adam') THEN 1 ELSE 1 END, most_epochs),
  1)) END
FROM (
  SELECT CAST(CEILING(CAST(1 AS FLOAT) / 1) AS BIGINT) AS new_batches,
         CASE WHEN N'classify' = 'language' AND N'momentum' IN ('light_adam', 'centred_adam') THEN 1
    WHEN N'classify' = 'regress' AND N'momentum' <> 'averaged_adam' THEN 1 ELSE 1 END
           / CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS usual_steps,
         CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 WHEN N'momentum' = 'averaged_adam' THEN 1
              WHEN N'momentum' = 'centred_adam' THEN CASE N'classify' WHEN 'language' THEN 1 ELSE 1 END ELSE 1 END AS many_batches,
         CASE WHEN N'classify' = 'language' THEN 1 ELSE 1 END AS most_epochs
) AS sizes
WHERE version = 1;
GO
-- The network. Before any row is read, this gives the smallest one that the options allow.
UPDATE "dbo".nn_version SET loss = CASE
  WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN CAST(NULL AS FLOAT) IS NULL THEN '_error' ELSE '_interval' END)
  WHEN task = 'anomaly' THEN 'logistic'
  WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
WHERE version = 1;
DELETE FROM "dbo".nn_version_layer WHERE version = 1;

WITH facts AS (
  SELECT CASE N'vector' WHEN 'window' THEN CAST(NULL AS INTEGER) * CAST(NULL AS INTEGER) WHEN 'sequence' THEN CAST(NULL AS INTEGER)
                          ELSE coalesce(nullif(input_width, 1), 1) END AS input_width,
         coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), 1),
                  (SELECT CASE loss WHEN N'cross_entropy' THEN
                    1
                  WHEN N'padded_cross_entropy' THEN
                    1
                  WHEN N'squared_error' THEN
                    1
                  WHEN N'rectified_error' THEN
                    1
                  WHEN N'squared_interval' THEN
                    1
                  WHEN N'rectified_interval' THEN
                    1
                  WHEN N'logistic' THEN
                    1 END FROM "dbo".nn_version WHERE version = 1)) AS outputs,
         coalesce(CAST(NULL AS INTEGER), 1) AS blocks, pieces, 1 AS piece_width
  FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'classify' = 'language' THEN 'text'
                WHEN N'vector' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS kinds
),
hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden' AND place > 1),
body (layer, kind, units) AS (
  SELECT 1, CASE N'vector' WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, CAST(NULL AS INTEGER) WHERE N'classify' = 'language'
  UNION ALL
  SELECT 1, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 1
  UNION ALL
  SELECT place, CASE N'relu' WHEN 'none' THEN 'dense' ELSE concat('dense_', N'relu') END, units FROM hidden WHERE N'vector' <> 'sequence'
  UNION ALL
  SELECT k, 'transformer_block', CAST(NULL AS INTEGER) FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
  UNION ALL
  SELECT blocks + 1, 'layer_norm', CAST(NULL AS INTEGER) FROM facts WHERE blocks > 1
),
layers AS (
  SELECT layer, kind, units, outputs, pieces, piece_width,
         CASE WHEN N'classify' = 'language' AND layer <= 1 THEN CASE layer WHEN 1 THEN CAST(NULL AS INTEGER) ELSE input_width END
              ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
  FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 1) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
)
-- Any other size that a layer asks for is the option of that name.
INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
SELECT 1, layer, kind, dimension, CASE dimension
  WHEN 'inputs' THEN inputs
  WHEN 'units' THEN units
  WHEN 'tokens' THEN coalesce(pieces, outputs)
  WHEN 'piece_width' THEN piece_width
  WHEN 'head_width' THEN floor(units / CAST(NULL AS INTEGER))
  ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = 1 AND name = dimension COLLATE Latin1_General_BIN2) END
FROM layers JOIN (VALUES
  (N'dense_relu', N'inputs'),
  (N'dense_relu', N'units'),
  (N'dense_tanh', N'inputs'),
  (N'dense_tanh', N'units'),
  (N'dense_sigmoid', N'inputs'),
  (N'dense_sigmoid', N'units'),
  (N'dense', N'inputs'),
  (N'dense', N'units'),
  (N'dense_prelu', N'inputs'),
  (N'dense_prelu', N'units'),
  (N'dense_elu', N'inputs'),
  (N'dense_elu', N'units'),
  (N'dense_selu', N'inputs'),
  (N'dense_selu', N'units'),
  (N'dense_softplus', N'inputs'),
  (N'dense_softplus', N'units'),
  (N'dense_silu', N'inputs'),
  (N'dense_silu', N'units'),
  (N'dense_gelu', N'inputs'),
  (N'dense_gelu', N'units'),
  (N'dense_gelu_tanh', N'inputs'),
  (N'dense_gelu_tanh', N'units'),
  (N'embedding', N'inputs'),
  (N'embedding', N'units'),
  (N'embedding', N'tokens'),
  (N'sequence_embedding', N'inputs'),
  (N'sequence_embedding', N'units'),
  (N'sequence_embedding', N'tokens'),
  (N'transformer_block', N'inputs'),
  (N'transformer_block', N'units'),
  (N'transformer_block', N'head_width'),
  (N'transformer_block', N'heads'),
  (N'transformer_block', N'hidden'),
  (N'layer_norm', N'inputs'),
  (N'layer_norm', N'units'),
  (N'embedding_bag', N'inputs'),
  (N'embedding_bag', N'units'),
  (N'embedding_bag', N'tokens'),
  (N'embedding_bag', N'piece_width')
) AS declared (of_kind, dimension) ON of_kind = kind;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'classify' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'classify' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'awkward', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND 1 > 1 THEN 1 ELSE 1 END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * CAST(NULL AS INTEGER) ELSE size END) * CASE N'vector' WHEN 'sequence' THEN CAST(NULL AS INTEGER) ELSE 1 END,
         concat('--batch ', 1)
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'awkward') IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i, j.n,
       CASE WHEN deviation = 1 THEN mean ELSE deviation * SQRT(-1 * LOG(radius.draw)) * COS(1 * PI() * angle.draw) END
FROM (
  -- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
  -- the lighter Adams of any model, starts out predicting what a constant would.
  SELECT p.version, layer, parameter, tensor, i, width,
         CASE WHEN layer = last_layer AND is_light = 1 AND N'classify' <> 'language' THEN deviation / 1 ELSE deviation END AS deviation,
         CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
              WHEN N'classify' = 'regress' THEN (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) + CASE i WHEN 1 THEN -1 WHEN 1 THEN 1 ELSE 1 END
              WHEN N'classify' = 'anomaly' THEN LOG("dbo".nn_clamp(CAST(NULL AS FLOAT) / nullif(1 - CAST(NULL AS FLOAT), 1), 1, 1))
              WHEN is_light = 1 THEN LOG((freq + 1) / (1 + 1)) ELSE mean END AS mean
  FROM "dbo".nn_version_parameter AS p
  CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN N'momentum' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1 END AS is_light
              FROM "dbo".nn_version_layer WHERE version = 1) AS layers
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, height - 1)) AS each_row (i)
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = p.version AND id = i
  WHERE p.version = 1
) AS initial_rows
JOIN "dbo".nn_series AS j ON j.n < width
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
GO
SELECT CASE WHEN EXISTS (-- The versions of a model that its name does not point to, other than this one.
SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name) THEN 1 ELSE 1 END AS holds
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
           CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      SELECT [key], ordinal, split, 1 AS pos, ('[' + "dbo".nn_numeral(target) + ']') AS targets,
             "dbo".nn_checked_vector(CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1, CAST(1 AS FLOAT), concat('column "', N'v', '" of ', N'awkward')) AS input
      FROM (
        -- Each record with its target, which is NULL for a label that the version does not have.
        SELECT records.*, CAST(CASE WHEN N'classify' <> 'classify' THEN (quantity - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) ELSE known.id END AS REAL) AS target
        FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
            ) AS r CROSS JOIN "#nn_scratch" AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
            LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records
        LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        WHERE split <> 'train' OR known.id IS NOT NULL OR N'classify' <> 'classify'
      ) AS labelled
    ) AS examples
  ) AS shuffled
) AS placed;
GO
SELECT concat('Training "', N'awkward', '"', CASE WHEN 1 > 1 THEN concat(' on from step ', 1) END, ': ',
              "dbo".nn_formatted(sum(CAST(height AS BIGINT) * width), 1), ' parameters, ', "dbo".nn_formatted(1, 1), ' examples, batch ', 1, ', ',
              N'momentum', ', ', N'warm', ' schedule, rate ', CAST(1 AS FLOAT), '.') AS message
FROM "dbo".nn_version_parameter WHERE version = 1
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL OR NOT 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
-- Makes the checkpoint the weights that the version will be published with.
-- Here every checkpoint is in nn_checkpoint already.
DELETE FROM "dbo".nn_version_tensor WHERE version = 1;
INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = 1;
UPDATE "dbo".nn_version SET kept_epoch = NULL WHERE version = 1;
GO
SELECT concat('Kept epoch ', CAST(NULL AS INTEGER), ', which had the lowest validation loss.') AS message WHERE CAST(NULL AS INTEGER) IS NOT NULL
GO
SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
FROM "dbo".nn_version_epoch
WHERE version = 1 AND epoch = coalesce(CAST(NULL AS INTEGER), (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)) AND validation_z < 1 AND N'classify' <> 'language'
GO
SELECT CASE WHEN N'vector' = 'table' AND N'cross_entropy' LIKE 'rectified%' AND 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
SELECT concat('The model that this one replaces had --threshold ', value, ', and this one has none.') AS message
FROM "dbo".nn_version_option WHERE version = (SELECT version FROM "dbo".nn_name WHERE model = N'awkward') AND name = 'threshold' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
GO
DELETE FROM "dbo".nn_checkpoint WHERE version = 1;
-- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
UPDATE "dbo".nn_version SET signature = digest
FROM (
  SELECT version AS signed, sum(CAST(floor(1 * "dbo".nn_random(1, part)) AS BIGINT)) AS digest FROM (
    SELECT version, concat('target:', task, ':', target_type, CASE WHEN loss LIKE '%interval' THEN ':interval' END) AS part FROM "dbo".nn_version
    UNION ALL
    SELECT version, concat('feature:', first, ':', kind, ':', width, ':', column_name) FROM "dbo".nn_version_feature WHERE kind <> 'unused'
    UNION ALL
    SELECT version, concat('label:', id, ':', label) FROM "dbo".nn_version_label
    WHERE version IN (SELECT version FROM "dbo".nn_version_label GROUP BY version HAVING count(*) <= 1)
  ) AS parts
  WHERE version IN (1)
  GROUP BY version
) AS digests
WHERE version = signed;
UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'awkward';
DELETE FROM "dbo".nn_version_option WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_user WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_access WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_histogram WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_score WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_loss WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
GO
SELECT * FROM "dbo".nn_name WHERE model = N'awkward'
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'scores' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT * INTO "scores" FROM (
  SELECT
    "a_datetime", "a_float", "a_money", "a_binary", CAST("a_rowversion" AS BINARY(1)) AS "a_rowversion", "counter", "v", "y", "doubled",
    CAST(nn_label AS BIGINT) AS "prediction",
    nn_probability AS "probability",
    (SELECT value FROM "dbo".nn_cells(nn_outputs) WHERE j = 1) AS "probability_0",
    (SELECT value FROM "dbo".nn_cells(nn_outputs) WHERE j = 1) AS "probability_1"
  FROM "dbo"."awkward" AS source
  CROSS APPLY "dbo".nn_answer(N'awkward', 1,
    '[]',
    '[]',
    "dbo".nn_elements(CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1)) AS nn_answer
) AS given
GO
DECLARE @model NVARCHAR(MAX) = N'm';
EXEC "dbo".nn_lease @model, 1
GO
-- A run's version, before anything is known of it.
INSERT INTO "dbo".nn_name (model) SELECT N'm' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'm');
INSERT INTO "dbo".nn_version (version, model, origin, created_at, task, loss, epochs, examples, batches, steps, prior_steps, prior_epochs)
VALUES (1, N'm', 1, SYSDATETIMEOFFSET(), 'classify', 'cross_entropy', 1, 1, 1, 1, 1, 1);
GO
INSERT INTO "dbo".nn_version_option VALUES
  (1, N'source', 1, N'm'),
  (1, N'text', 1, N'body'),
  (1, N'context', 1, N'1'),
  (1, N'embedding', 1, N'1'),
  (1, N'hidden', 1, NULL),
  (1, N'hidden', 1, N'1'),
  (1, N'epochs', 1, N'1'),
  (1, N'validation', 1, N'1')
GO
SELECT CASE
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND N'body' IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN concat('there is no run of model "', N'm', '" to resume.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN NULL
  WHEN checkpoint_step > 1
    THEN concat('the training of model "', N'm', '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND published IS NOT NULL
    THEN concat('model "', N'm', '" already exists. Choose another name', CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
END AS message
FROM (SELECT (SELECT version FROM "dbo".nn_name WHERE model = N'm') AS published) AS names,
     (SELECT max(steps) AS checkpoint_step FROM "dbo".nn_version WHERE version IN (
       -- The versions of a model that its name does not point to, other than this one.
       SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
       EXCEPT SELECT version FROM "dbo".nn_name
       EXCEPT SELECT previous FROM "dbo".nn_name
     )) AS interrupted
GO
SELECT CASE
  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN NULL
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN CASE
    WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
      THEN concat(flag, ' does not go with --task anomaly.') END
  WHEN CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END = CASE WHEN N'body' IS NULL THEN 1 ELSE 1 END
    THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
  WHEN scope = 'tables' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN concat(flag, ' goes with --target.')
  WHEN scope = 'language' AND N'body' IS NULL THEN concat(flag, ' goes with --text.')
  WHEN scope = 'transformer' AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
  WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' AND (
         (o.name = 'hidden' AND (SELECT max(place) FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden') <> 1)
         OR CAST(NULL AS NVARCHAR(MAX)) <> 'relu')
    THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
  WHEN coalesce(1, 1) % CAST(NULL AS INTEGER) > 1
    THEN concat('--heads ', CAST(NULL AS INTEGER), ' does not divide --embedding ', coalesce(1, 1), '.')
END AS message
FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
WHERE version = 1 AND (o.type <> 'flag' OR value = 'true')
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that do not depend on the data.
  SELECT * FROM (VALUES
    ('seed', '1'),
    ('activation', 'relu'),
    ('arch', CASE WHEN N'body' IS NOT NULL THEN 'window' END),
    ('context', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' WHEN N'body' IS NOT NULL THEN '1' END),
    ('embedding', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' WHEN N'body' IS NOT NULL THEN '1' END),
    ('layers', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN '1' END),
    ('heads', CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'transformer' THEN CASE WHEN 1 % 1 > 1 THEN '1' ELSE '1' END END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- What the options alone say of how a row becomes an example.
UPDATE "dbo".nn_version SET
  task = CASE WHEN N'body' IS NOT NULL THEN 'language' WHEN CAST(NULL AS NVARCHAR(MAX)) = 'anomaly' THEN 'anomaly' WHEN CAST(NULL AS INTEGER) = 1 THEN 'regress' ELSE task END,
  target_mean = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END, target_center = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END, target_scale = CASE WHEN CAST(NULL AS INTEGER) = 1 THEN 1 END,
  encoding = CASE WHEN N'window' = 'transformer' THEN 'sequence' WHEN N'window' = 'window' THEN 'window'
                  WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN 'vector' ELSE 'table' END,
  input_scale = CASE WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN 1 END
WHERE version = 1;
INSERT INTO "dbo".nn_version_label (version, id, label, freq)
SELECT 1, id, CAST(id AS NVARCHAR(MAX)), 1 FROM (SELECT coalesce(nullif(CAST(NULL AS INTEGER), 1), 1) - 1 AS last_id) AS classes
CROSS APPLY (SELECT n FROM "dbo".nn_range(1, last_id)) AS ids (id);
GO
-- The network. Before any row is read, this gives the smallest one that the options allow.
UPDATE "dbo".nn_version SET loss = CASE
  WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN CAST(NULL AS FLOAT) IS NULL THEN '_error' ELSE '_interval' END)
  WHEN task = 'anomaly' THEN 'logistic'
  WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
WHERE version = 1;
DELETE FROM "dbo".nn_version_layer WHERE version = 1;

WITH facts AS (
  SELECT CASE N'window' WHEN 'window' THEN 1 * 1 WHEN 'sequence' THEN 1
                          ELSE coalesce(nullif(input_width, 1), 1) END AS input_width,
         coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1), 1),
                  (SELECT CASE loss WHEN N'cross_entropy' THEN
                    1
                  WHEN N'padded_cross_entropy' THEN
                    1
                  WHEN N'squared_error' THEN
                    1
                  WHEN N'rectified_error' THEN
                    1
                  WHEN N'squared_interval' THEN
                    1
                  WHEN N'rectified_interval' THEN
                    1
                  WHEN N'logistic' THEN
                    1 END FROM "dbo".nn_version WHERE version = 1)) AS outputs,
         coalesce(CAST(NULL AS INTEGER), 1) AS blocks, pieces, 1 AS piece_width
  FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'language' = 'language' THEN 'text'
                WHEN N'window' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS kinds
),
hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden' AND place > 1),
body (layer, kind, units) AS (
  SELECT 1, CASE N'window' WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, 1 WHERE N'language' = 'language'
  UNION ALL
  SELECT 1, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 1
  UNION ALL
  SELECT place, CASE N'relu' WHEN 'none' THEN 'dense' ELSE concat('dense_', N'relu') END, units FROM hidden WHERE N'window' <> 'sequence'
  UNION ALL
  SELECT k, 'transformer_block', 1 FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
  UNION ALL
  SELECT blocks + 1, 'layer_norm', 1 FROM facts WHERE blocks > 1
),
layers AS (
  SELECT layer, kind, units, outputs, pieces, piece_width,
         CASE WHEN N'language' = 'language' AND layer <= 1 THEN CASE layer WHEN 1 THEN 1 ELSE input_width END
              ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
  FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 1) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
)
-- Any other size that a layer asks for is the option of that name.
INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
SELECT 1, layer, kind, dimension, CASE dimension
  WHEN 'inputs' THEN inputs
  WHEN 'units' THEN units
  WHEN 'tokens' THEN coalesce(pieces, outputs)
  WHEN 'piece_width' THEN piece_width
  WHEN 'head_width' THEN floor(units / CAST(NULL AS INTEGER))
  ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = 1 AND name = dimension COLLATE Latin1_General_BIN2) END
FROM layers JOIN (VALUES
  (N'dense_relu', N'inputs'),
  (N'dense_relu', N'units'),
  (N'dense_tanh', N'inputs'),
  (N'dense_tanh', N'units'),
  (N'dense_sigmoid', N'inputs'),
  (N'dense_sigmoid', N'units'),
  (N'dense', N'inputs'),
  (N'dense', N'units'),
  (N'dense_prelu', N'inputs'),
  (N'dense_prelu', N'units'),
  (N'dense_elu', N'inputs'),
  (N'dense_elu', N'units'),
  (N'dense_selu', N'inputs'),
  (N'dense_selu', N'units'),
  (N'dense_softplus', N'inputs'),
  (N'dense_softplus', N'units'),
  (N'dense_silu', N'inputs'),
  (N'dense_silu', N'units'),
  (N'dense_gelu', N'inputs'),
  (N'dense_gelu', N'units'),
  (N'dense_gelu_tanh', N'inputs'),
  (N'dense_gelu_tanh', N'units'),
  (N'embedding', N'inputs'),
  (N'embedding', N'units'),
  (N'embedding', N'tokens'),
  (N'sequence_embedding', N'inputs'),
  (N'sequence_embedding', N'units'),
  (N'sequence_embedding', N'tokens'),
  (N'transformer_block', N'inputs'),
  (N'transformer_block', N'units'),
  (N'transformer_block', N'head_width'),
  (N'transformer_block', N'heads'),
  (N'transformer_block', N'hidden'),
  (N'layer_norm', N'inputs'),
  (N'layer_norm', N'units'),
  (N'embedding_bag', N'inputs'),
  (N'embedding_bag', N'units'),
  (N'embedding_bag', N'tokens'),
  (N'embedding_bag', N'piece_width')
) AS declared (of_kind, dimension) ON of_kind = kind;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', CAST(NULL AS INTEGER)) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'language' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'language' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'm', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) > 1 THEN 1 ELSE CAST(NULL AS INTEGER) END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * 1 ELSE size END) * CASE N'window' WHEN 'sequence' THEN 1 ELSE 1 END,
         concat('--batch ', CAST(NULL AS INTEGER))
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN N'm' IS NULL AND CAST(NULL AS INTEGER) IS NULL THEN 'say what to learn from with --from.' END AS message
GO
SELECT concat(asked, ' is not available on ', N'SQL Server', '. Train such a model on DuckDB or PostgreSQL.') AS message
FROM (SELECT CASE WHEN CAST(NULL AS NVARCHAR(MAX)) = 'centred_adam' THEN '--optimizer centred_adam'
                  WHEN CAST(NULL AS FLOAT) > 1 THEN concat('--optimizer ', CAST(NULL AS NVARCHAR(MAX)), ' for a language model')
                  WHEN N'language' = 'anomaly' THEN '--task anomaly' WHEN CAST(NULL AS FLOAT) IS NOT NULL THEN '--interval'
                  WHEN CAST(NULL AS INTEGER) > 1 THEN '--negatives' WHEN CAST(NULL AS INTEGER) IS NOT NULL THEN '--workers' END AS asked) AS options
WHERE asked IS NOT NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'm' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'm' AND schema_id IN (SCHEMA_ID(N'dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("body" AS NVARCHAR(MAX)) AS content FROM "dbo"."m" AS source WHERE "body" IS NOT NULL) AS sample
GO
UPDATE "dbo".nn_version_option SET value = N'"dbo"."m"' WHERE version = 1 AND name = N'source' AND place = 1
GO
SELECT CASE WHEN -- The published version is already all that is asked for.
CAST(NULL AS INTEGER) = (SELECT version FROM "dbo".nn_name WHERE model = N'm') AND CAST(NULL AS INTEGER) IS NULL AND (
  CAST(NULL AS BIGINT) = 1
  OR (1 >= 1 + CAST(1 AS BIGINT) * 1
      AND (1 = 1 + 1 OR (1 IS NULL AND CAST(NULL AS BIGINT) IS NULL)))) THEN 1 ELSE 1 END AS holds
GO
UPDATE "dbo".nn_version SET
  input_column = coalesce(CAST(NULL AS NVARCHAR(MAX)), N'body', input_column),
  target_column = CASE WHEN task <> 'language' THEN coalesce(CAST(NULL AS NVARCHAR(MAX)), CAST(NULL AS NVARCHAR(MAX)), target_column) END
WHERE version = 1;
GO
SELECT CASE WHEN (coalesce(CAST(NULL AS NVARCHAR(MAX)), '') = 'onnx' AND 1 = 1) AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) IS NOT NULL AND (CAST(NULL AS INTEGER) IS NULL OR (N'window' = 'vector' AND 1 = 1 AND coalesce(CAST(NULL AS NVARCHAR(MAX)), '') <> 'onnx')) AND CAST(NULL AS INTEGER) IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'language' <> 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'window' = 'vector' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'language' = 'language' THEN 1 ELSE 1 END AS holds
GO
-- SQL, unless there are many texts and hardly any looks like it.
UPDATE "dbo".nn_version SET tokenizer = concat(chosen, CASE WHEN chosen <> 'char' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN '_literals' END)
FROM (SELECT coalesce(CAST(NULL AS NVARCHAR(MAX)), CASE WHEN texts >= 1 AND 1 * statements < texts THEN 'word' ELSE 'sql' END) AS chosen FROM (
  SELECT COUNT(*) AS texts, COUNT(CASE WHEN CHARINDEX('|' + word + '|', '|' + 'select|with|insert|update|delete|create|alter|drop|grant|begin|set|declare|exec|call' + '|') > 1 OR t LIKE '%--%' OR t LIKE '%/*%' THEN 1 END) AS statements
  FROM (SELECT LOWER(document COLLATE Latin1_General_BIN2) AS t FROM (SELECT TOP (1) * FROM (SELECT document FROM (SELECT concat("dbo".nn_sha256(SUBSTRING(COALESCE(N'|' + CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, N''), 1, 1)), '#', row_number() OVER (PARTITION BY "dbo".nn_sha256(SUBSTRING(COALESCE(N'|' + CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, N''), 1, 1)) ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1))) AS [key], CAST(row_number() OVER (ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1)) AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
          CAST(NULL AS FLOAT) AS target_number, CAST(NULL AS NVARCHAR(MAX)) AS target_text, CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS document,
          1 AS c0
   FROM "dbo"."m" AS source /* Only PostgreSQL needs a fence here. */) AS source) AS first_rows) AS texts) AS sample
  CROSS APPLY (SELECT SUBSTRING(t, PATINDEX('%[a-z]%', t + 'a'), 1) + ' ' AS start) AS starts
  CROSS APPLY (SELECT LEFT(start, PATINDEX('%[^a-z]%', start) - 1) AS word) AS words
) AS seen) AS choice
WHERE version = 1;
GO
SELECT CASE WHEN CAST(NULL AS NVARCHAR(MAX)) IS NULL AND N'sql' LIKE 'word%' THEN 'The text does not look like SQL, so it is cut into words.' END AS message
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each text once for each user. Unless a text begins with #, a # in it is read as PostgreSQL's operator:
  -- a comment could hide the rest of its line. A form feed after it tells the tokeniser so.
  SELECT "dbo".nn_tokens(uncommented, N'sql') AS tokens, document, ordinal, recency, who, calls, first_seen, last_seen
  FROM (
    SELECT *, CASE WHEN N'sql' LIKE 'sql%' AND document NOT LIKE '#%'
                   THEN replace(replace(document, '# ', concat('#', NCHAR(1))), concat('#', NCHAR(1)), concat('#', NCHAR(1)))
                   ELSE document END AS uncommented
    FROM (
      SELECT min(document) AS document, min(ordinal) AS ordinal, min(recency) AS recency, who,
             sum(calls) AS calls, min(moment) AS first_seen, max(moment) AS last_seen
      FROM (
        SELECT CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS document, CAST(row_number() OVER (ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1)) AS BIGINT) AS ordinal, 1 AS recency,
               -- A comma and a space part the names in a list of users.
               nullif(replace(CAST(CAST(NULL AS NVARCHAR(MAX)) AS NVARCHAR(MAX)), ', ', ','), '') COLLATE Latin1_General_BIN2 AS who,
               CAST(coalesce(1, 1) AS BIGINT) AS calls, CAST(NULL AS DATETIME2) AS moment
        FROM "dbo"."m" AS source
      ) AS given
      GROUP BY document COLLATE Latin1_General_BIN2 + NCHAR(1), who
    ) AS counted /* Only PostgreSQL needs a fence here. */
  ) AS texts /* Only PostgreSQL needs a fence here. */
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- SQL statements with the same tokens count once, so that repeats neither slow training nor drown the rest.
  SELECT CAST(min(ordinal) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS [key], min(ordinal) AS ordinal, min(recency) AS recency, min(document) AS document
  FROM "#nn_scratch" AS statements WHERE N'sql' = 'sql'
  GROUP BY tokens COLLATE Latin1_General_BIN2
  UNION ALL
  SELECT [key], ordinal, recency, document FROM (SELECT concat("dbo".nn_sha256(SUBSTRING(COALESCE(N'|' + CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, N''), 1, 1)), '#', row_number() OVER (PARTITION BY "dbo".nn_sha256(SUBSTRING(COALESCE(N'|' + CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, N''), 1, 1)) ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1))) AS [key], CAST(row_number() OVER (ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1)) AS BIGINT) AS ordinal, 1 AS recency, 1 AS fingerprint,
          CAST(NULL AS FLOAT) AS target_number, CAST(NULL AS NVARCHAR(MAX)) AS target_text, CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS document,
          1 AS c0
   FROM "dbo"."m" AS source /* Only PostgreSQL needs a fence here. */) AS source WHERE N'sql' <> 'sql'
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Who ran which tokens. A shape leaves out what varies with a statement's values: their types and signs, how many there are in a
  -- row or rows in a list, and the names that drivers make up. A long statement is scored without them too.
  -- Format 1 knew a shape by its tokens alone.
  SELECT "dbo".nn_sha256(outline) COLLATE Latin1_General_BIN2 AS shape, "dbo".nn_shape(tokens) COLLATE Latin1_General_BIN2 AS token_digest,
         CASE WHEN N'sql' = 'sql' AND "dbo".nn_width(tokens) > 1
              THEN "dbo".nn_tokens(replace(replace(outline, '<num>', '1'), ' </s>', ''), 'sql') COLLATE Latin1_General_BIN2 ELSE tokens END AS tokens,
         who, calls, first_seen, last_seen
  FROM (
    SELECT *, CASE WHEN spaced NOT LIKE '% ; %' AND (spaced LIKE ' savepoint %' OR spaced LIKE ' release %' OR spaced LIKE ' rollback to %' OR spaced LIKE ' deallocate %')
                   THEN left(spaced, 1)
                   ELSE replace(replace(replace(replace(spaced, ' - <num>', ' <num>'), ' - <num>', ' <num>'), ' , <num>', ''), ' , ( <num> )', '') END AS outline
    FROM (
      SELECT *, replace(replace(replace(replace(replace(replace(replace(replace(
                  concat(' ', "dbo".nn_spaced(tokens), ' </s>') COLLATE Latin1_General_BIN2,
                  ' ; </s>', ' </s>'), ' # ', ' #'), '<str>', '<num>'), '<param>', '<num>'), '<list>', '<num>'),
                  ' null ', ' <num> '), ' true ', ' <num> '), ' false ', ' <num> ') AS spaced
      FROM (
        SELECT tokens, who, sum(calls) AS calls, min(first_seen) AS first_seen, max(last_seen) AS last_seen
        FROM (SELECT tokens COLLATE Latin1_General_BIN2 AS tokens, who, calls, first_seen, last_seen FROM "#nn_scratch" AS statements) AS texts
        WHERE "dbo".nn_width(tokens) > 1 GROUP BY tokens, who
      ) AS counted /* Only PostgreSQL needs a fence here. */
    ) AS folded
  ) AS outlined
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- What each user's shapes do to which table. A statement's own verb has no table, and ending a transaction is no access.
  SELECT DISTINCT shape, who, calls, kind, relation, "dbo".nn_sha256(concat(who, NCHAR(1), kind, NCHAR(1), relation)) COLLATE Latin1_General_BIN2 AS access
  FROM (
    SELECT shape AS accessing,
           CASE WHEN back1 IS NULL THEN CASE WHEN verb IN ('create', 'alter', 'drop') THEN concat(verb, ' ', ahead1) ELSE verb END
                WHEN back1 = 'update' THEN back1
                WHEN back2 IN ('insert', 'merge', 'delete') THEN back2
                WHEN back1 IN ('from', 'join', 'using', ',', '(') THEN 'select'
                WHEN back1 = 'table' AND back2 IN ('create', 'alter', 'drop') THEN back2 WHEN back1 IN ('truncate', 'copy') THEN back1 ELSE verb END AS kind,
           replace(CASE WHEN back1 IS NULL THEN '' WHEN coalesce(ahead1, '') <> '.' THEN word
                        WHEN word IN ('public', '"public"') THEN ahead2 ELSE concat(word, '.', ahead2) END, '"', '') AS relation
    FROM (
      -- The last word that began a clause at this depth has an odd number if that one lists tables.
      SELECT *, max(CASE WHEN word IN ('from', 'join') THEN 1 * nn_j + 1
                         WHEN word IN ('select', 'where', 'group', 'order', 'having', 'window', 'limit', 'set', 'for', 'returning', '(', ';') THEN 1 * nn_j END)
                  OVER (PARTITION BY token_digest, nesting ORDER BY nn_j) AS clause,
             max(CASE WHEN ahead1 = 'as' AND ahead2 IN ('(', 'materialized') AND back1 IN ('with', 'recursive', ',') THEN 1 ELSE 1 END)
               OVER (PARTITION BY token_digest, word) AS names_query
      FROM (
        SELECT shape, token_digest, nn_j, nn_element AS word, first_value(nn_element) OVER (PARTITION BY token_digest ORDER BY nn_j) AS verb,
               lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back1, lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back2,
               lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back3,
               lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead1, lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead2,
               sum(CASE nn_element WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 1 END) OVER (PARTITION BY token_digest ORDER BY nn_j) AS nesting
        FROM (
          SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
            SELECT DISTINCT shape, token_digest, tokens FROM "#nn_scratch" AS runs WHERE who IS NOT NULL AND N'sql' LIKE 'sql%'
          ) AS arrays CROSS APPLY "dbo".nn_members(arrays.tokens) AS e
        ) AS spread
        WHERE nn_element NOT IN ('only', 'if', 'not', 'exists', 'lateral')
      ) AS neighbours
    ) AS words
    WHERE (back1 IS NULL AND verb NOT IN ('begin', 'start', 'commit', 'end', 'rollback', 'savepoint', 'release', 'with', '(', ';'))
       OR (names_query = 1 AND word NOT IN (
             'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
             'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
             'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
             'values', 'when', 'where', 'with',
             'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
             'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
             'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
             '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
             '<str>', '<num>', '<param>', '<list>', '</s>')
           AND (back1 IN ('join', 'into', 'table', 'truncate', 'copy')
                OR (back1 = 'update' AND coalesce(back2, '') NOT IN ('for', 'key', 'grant', 'revoke', ','))
                OR (back1 = 'on' AND verb IN ('grant', 'revoke')) OR (back1 = 'using' AND verb IN ('delete', 'merge'))
                OR (back1 = ',' AND clause % 1 = 1) OR (back1 = '(' AND back2 IN ('from', 'join') AND back3 <> 'distinct')
                OR (back1 = 'from' AND verb NOT IN ('copy', 'revoke', 'fetch') AND back2 <> 'distinct' AND (back2 = 'delete' OR coalesce(back3, '') <> '('))))
  ) AS accesses
  JOIN (SELECT shape, who, sum(calls) AS calls FROM "#nn_scratch" AS runs WHERE who IS NOT NULL GROUP BY shape, who) AS users ON shape = accessing
) AS given
GO
INSERT INTO "dbo".nn_version_shape (version, shape)
SELECT 1, shape FROM "#nn_scratch" AS runs
EXCEPT SELECT version, shape FROM "dbo".nn_version_shape WHERE version = 1;

INSERT INTO "dbo".nn_version_access (version, access)
SELECT 1, access FROM "#nn_scratch" AS accesses
EXCEPT SELECT version, access FROM "dbo".nn_version_access WHERE version = 1;

DELETE FROM "dbo".nn_version_user WHERE version = 1 AND user_digest IN (SELECT "dbo".nn_sha256(who) FROM "#nn_scratch" AS runs);

-- A user has a rate of their own where the log shows enough of them.
INSERT INTO "dbo".nn_version_user (version, user_digest, novelty, roaming)
SELECT 1, "dbo".nn_sha256(who), CASE WHEN calls >= 1 THEN -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
-- prove little, so this is a lower bound.
power("dbo".nn_clamp(sqrt(CAST(coalesce(singles, 1) AS FLOAT)) - 1, 1, 1), 1) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1) END, -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
-- prove little, so this is a lower bound.
power("dbo".nn_clamp(sqrt(CAST(coalesce(single_accesses, 1) AS FLOAT)) - 1, 1, 1), 1) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1)
FROM (SELECT who, sum(calls) AS calls, sum(single) AS singles FROM (SELECT who, calls, CASE WHEN sum(calls) OVER (PARTITION BY shape) = 1 THEN 1 ELSE 1 END AS single FROM "#nn_scratch" AS runs) AS each_run WHERE who IS NOT NULL AND N'sql' LIKE 'sql%' GROUP BY who) AS by_shape
LEFT JOIN (
  SELECT roamer, count(*) AS single_accesses FROM (SELECT who AS roamer FROM "#nn_scratch" AS accesses GROUP BY who, access HAVING sum(calls) = 1) AS once GROUP BY roamer
) AS by_access ON roamer = who;

UPDATE "dbo".nn_version SET audit_threshold = CASE WHEN novelty IS NOT NULL THEN audit_threshold END, novelty = (
  SELECT -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
  -- prove little, so this is a lower bound.
  power("dbo".nn_clamp(sqrt(CAST(coalesce(singles, 1) AS FLOAT)) - 1, 1, 1), 1) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1) FROM (SELECT sum(calls) AS calls, sum(single) AS singles FROM (SELECT who, calls, CASE WHEN sum(calls) OVER (PARTITION BY shape) = 1 THEN 1 ELSE 1 END AS single FROM "#nn_scratch" AS runs) AS each_run) AS by_shape)
WHERE version = 1;
GO
SELECT concat('New shapes are rare in these ', sum(calls), ' statements, so all ', count(DISTINCT shape), ' shapes are learnt, and an audit marks every new one.') AS message
FROM "#nn_scratch" AS runs WHERE -- Every new shape will be marked, so no threshold needs shapes to be held out.
(N'sql' = 'sql' AND CAST(1 AS FLOAT) <= 1 AND CAST(1 AS FLOAT) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
 AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = 1 AND novelty > 1)) HAVING sum(calls) >= 1
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A copy, so that the source is read once. The lowest draws are held out.
  SELECT *, "dbo".nn_random(1, concat('split:', [key])) AS draw FROM (
    -- TOP keeps the text from being tokenised once more for the filter.
    SELECT [key], ordinal, recency, content, "dbo".nn_fingerprint(content) AS fingerprint, CAST(NULL AS NVARCHAR(MAX)) AS answer
    FROM "#nn_scratch" AS source CROSS APPLY (SELECT TOP (1) "dbo".nn_tokens(document, N'sql') AS content) AS tokenised
    WHERE "dbo".nn_width(content) > 1
  ) AS usable
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT usable, total - usable AS skipped, need,
         CASE WHEN total = 1 THEN concat(N'm', ' is empty.') WHEN usable = 1 THEN concat(N'm', ' has no row with ', need, '.') END AS message
  FROM (SELECT count(*) AS usable, CASE WHEN N'language' = 'language' THEN 'any text' ELSE 'a label' END AS need FROM "#nn_scratch" AS usable_rows) AS kept,
       (SELECT count(*) AS total FROM "#nn_scratch" AS source) AS given
) AS given
GO
-- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
UPDATE "dbo".nn_version SET held_out = (
  SELECT coalesce(floor(usable * CAST(1 AS FLOAT) + 1),
    CASE WHEN -- Every new shape will be marked, so no threshold needs shapes to be held out.
    (N'sql' = 'sql' AND CAST(1 AS FLOAT) <= 1 AND CAST(1 AS FLOAT) IS NULL AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(1 AS BIT) = CAST(1 AS BIT)
     AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = 1 AND novelty > 1)) THEN 1
         WHEN CAST(NULL AS FLOAT) IS NULL AND N'language' <> 'anomaly' THEN "dbo".nn_clamp(floor(usable / 1), 1, 1) ELSE "dbo".nn_clamp(floor(usable / 1), 1, 1) END) FROM "#nn_scratch" AS counts)
WHERE version = 1;
GO
SELECT CASE
  WHEN message IS NOT NULL THEN message
  WHEN 1 = usable THEN concat('--validation leaves no row of ', N'm', ' to train on.')
  WHEN N'window' = 'table' AND CAST(NULL AS INTEGER) IS NULL AND usable < 1
    THEN concat(N'm', ' has ', usable, CASE WHEN N'language' = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 1.')
  WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'm') IS NOT NULL AND 1 = 1 AND CAST(NULL AS NVARCHAR(MAX)) IS NULL
    THEN '--only-if-better needs held-out rows. Give --validation or --test.'
END AS message
FROM "#nn_scratch" AS counts
GO
SELECT CASE WHEN N'window' = 'table' AND (SELECT sum(CASE kind WHEN 'vector' THEN 1 ELSE 1 END) FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'body', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
 WHERE version = 1 AND is_key = CAST(1 AS BIT) AND lower(name) <> 'id') < 1 AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('unused', 'vector')) THEN 1 ELSE 1 END AS holds
GO
-- Ids 1, 1 and 1 are the start, the end and the unknown token. The rest follow in binary order.
-- Unless --min-count is given, only the commonest 1,1 are kept, and only words that three documents have.
WITH documents AS (SELECT [key], content FROM (
  -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
  -- are rife they share a fold. A few are let be, since new rows will have theirs too.
  SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
  FROM (
    SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
           CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
    FROM (
      SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
    ) AS r CROSS JOIN "#nn_scratch" AS cutoff
    CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
    LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
  ) AS split_rows
) AS records WHERE split = 'train'),
counts AS (
  SELECT min(nn_element) AS token, count(*) AS freq, count(DISTINCT CASE WHEN N'sql' = 'word' THEN [key] END) AS holders FROM (
    SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
      SELECT [key], content FROM documents
    ) AS arrays CROSS APPLY "dbo".nn_members(arrays.content) AS e
  ) AS tokens GROUP BY nn_element COLLATE Latin1_General_BIN2 + NCHAR(1)
),
judged AS (
  SELECT token, freq, CASE WHEN freq >= coalesce(CAST(NULL AS INTEGER), CAST(value AS INTEGER))
                            AND (CAST(NULL AS INTEGER) IS NOT NULL OR (
                              1 + row_number() OVER (ORDER BY freq DESC, token COLLATE Latin1_General_BIN2 + NCHAR(1)) <= 1
                              AND (N'sql' <> 'word' OR holders >= 1 OR holders = (SELECT count(*) FROM documents))))
                           THEN 1 ELSE 1 END AS kept
  FROM counts, (SELECT 'min_count' AS name, CASE WHEN N'sql' <> 'word' AND sum("dbo".nn_width(content)) < 1 THEN '1' ELSE '1' END AS value FROM "#nn_scratch" AS r) AS usual
)
INSERT INTO "dbo".nn_version_label (version, id, label, freq)
SELECT 1, 1, '<s>', count(*) FROM documents
UNION ALL SELECT 1, 1, '</s>', count(*) FROM documents
UNION ALL SELECT 1, 1, '<unk>', coalesce(sum(freq), 1) FROM judged WHERE kept = 1
UNION ALL SELECT 1, 1 + row_number() OVER (ORDER BY token COLLATE Latin1_General_BIN2 + NCHAR(1)), token, freq FROM judged WHERE kept = 1;
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  SELECT 'min_count' AS name, CASE WHEN N'sql' <> 'word' AND sum("dbo".nn_width(content)) < 1 THEN '1' ELSE '1' END AS value FROM "#nn_scratch" AS r
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
INSERT INTO "dbo".nn_held_out (version, shape, tokens)
SELECT 1, shape, content
FROM (SELECT DISTINCT "dbo".nn_shape(content) AS shape, content FROM (
  -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
  -- are rife they share a fold. A few are let be, since new rows will have theirs too.
  SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
  FROM (
    SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
           CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
    FROM (
      SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
    ) AS r CROSS JOIN "#nn_scratch" AS cutoff
    CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
    LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
  ) AS split_rows
) AS records WHERE split = 'validation' ORDER BY shape OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS held_out;
GO
UPDATE "dbo".nn_version SET examples = (SELECT counted FROM (
  SELECT count(*) AS counted FROM (
    SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
    FROM (
      -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
      -- are rife they share a fold. A few are let be, since new rows will have theirs too.
      SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
      FROM (
        SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
               CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
        FROM (
          SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
        ) AS r CROSS JOIN "#nn_scratch" AS cutoff
        CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
        LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS split_rows
    ) AS records CROSS APPLY "dbo".nn_windows(1, content)
  ) AS examples WHERE split = 'train'
) AS examples) WHERE version = 1;
GO
SELECT CASE WHEN NOT N'language' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND NOT N'language' = 'language' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'window' = 'table' THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(NULL AS INTEGER) IS NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature JOIN (SELECT * FROM (VALUES
  (1, N'body', N'text', CAST(1 AS BIT), CAST(NULL AS NVARCHAR(MAX)))
) AS listed (number, name, type, is_key, spelling)) AS c ON name = column_name
        WHERE version = 1 AND kind NOT IN ('unused', 'vector', 'category', 'text') AND type = 'text') THEN 1 ELSE 1 END AS holds
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, 'hidden', place, CAST(units AS NVARCHAR(MAX))
FROM (
  -- Wide is one vector, or hundreds of columns, like the pixels of an image.
  SELECT CASE WHEN N'language' = 'language' THEN 'text'
              WHEN N'window' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
              ELSE 'table' END AS input_kind,
         coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
         (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
) AS facts
CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = 1) AS labels
CROSS APPLY (VALUES
  (1, NULL),
  (1, CASE WHEN N'window' = 'sequence' THEN 1 * 1
           WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 1) THEN 1
           WHEN input_kind = 'wide' THEN 1
           -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
           WHEN NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = 1 AND kind NOT IN ('text', 'unused')) THEN NULL
           WHEN classes > 1 THEN 1 WHEN classes > 1 THEN 1 ELSE 1 END),
  (1, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 1 THEN 1 ELSE 1 END
           WHEN input_kind = 'table' AND classes <= 1 AND coalesce(pieces, 1) = 1 THEN 1 END)
) AS sizes (place, units)
WHERE (place = 1 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = 1 AND name = 'hidden');
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  SELECT name, value FROM (
    -- Wide is one vector, or hundreds of columns, like the pixels of an image.
    SELECT CASE WHEN N'language' = 'language' THEN 'text'
                WHEN N'window' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                ELSE 'table' END AS input_kind,
           coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
           (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
  ) AS facts
  CROSS APPLY (VALUES
    -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
    ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN N'window' = 'sequence' THEN 'light_adam' WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'centred_adam'
                       WHEN input_kind = 'wide' AND N'language' = 'classify' AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 'momentum' ELSE 'adam' END),
    -- A distributed step is slow to start, so its batches are few and large.
    ('batch', CAST(CAST(CASE
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT)
        THEN power(1, floor(1 + LOG("dbo".nn_clamp(floor(1 + 1 * sqrt(1)), 1, "dbo".nn_clamp(1 / 1, 1, 1))) / LOG(1)))
      WHEN N'window' = 'sequence' THEN 1
      WHEN input_kind = 'table' THEN "dbo".nn_clamp(floor(1 / 1), 1, 1)
      WHEN 1 < 1 THEN 1
      WHEN 1 < 1 THEN 1
      WHEN input_kind = 'text' THEN 1
      ELSE 1 END AS INTEGER) AS NVARCHAR(MAX)))
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT 1, name, 1, value FROM (
  -- The defaults that depend on the optimiser and the batch.
  SELECT name, value FROM (
    SELECT input_kind, CASE WHEN N'language' = 'regress' THEN 1 WHEN input_kind = 'table' THEN 1 ELSE 1 END AS caution,
           CASE WHEN input_kind = 'table' AND N'adam' = 'averaged_adam' THEN 1 END AS averages,
           CASE WHEN input_kind = 'text' AND N'adam' IN ('light_adam', 'centred_adam') AND CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 END AS boosts,
           (SELECT count(*) FROM "dbo".nn_version_label WHERE version = 1) AS labels
    FROM (
      -- Wide is one vector, or hundreds of columns, like the pixels of an image.
      SELECT CASE WHEN N'language' = 'language' THEN 'text'
                  WHEN N'window' = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = 1) > 1 THEN 'wide'
                  ELSE 'table' END AS input_kind,
             coalesce(CAST(NULL AS INTEGER), (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1)) AS input_width,
             (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = 1) AS pieces
    ) AS facts
  ) AS cautious
  CROSS APPLY (VALUES
    ('lr', CAST(CAST(CASE
      WHEN N'adam' = 'sgd' THEN 1 * caution
      WHEN N'adam' = 'momentum' THEN CASE WHEN 1 < 1 THEN 1 WHEN 1 < 1 THEN 1 ELSE 1 END * caution
      WHEN N'window' = 'sequence' AND boosts = 1 THEN "dbo".nn_clamp(1 / 1, 1, 1)
      WHEN N'adam' = 'centred_adam' THEN CASE WHEN 1 < 1 THEN 1 WHEN input_kind = 'text' THEN 1 ELSE 1 END
      WHEN N'window' = 'sequence' THEN "dbo".nn_clamp(1 / 1, 1, 1)
      WHEN averages = 1 OR (CAST(1 AS BIT) = CAST(1 AS BIT) AND input_kind = 'table') THEN 1
      WHEN CAST(1 AS BIT) = CAST(1 AS BIT) OR input_kind = 'table' OR 1 >= 1 THEN 1
      WHEN input_kind = 'wide' THEN 1
      ELSE 1 END AS DECIMAL(1, 1)) AS NVARCHAR(MAX))),
    -- A token's own rows learn from few examples, so they must move far for each.
    ('token_boost', CASE WHEN boosts = 1 THEN CASE N'window' WHEN 'sequence' THEN '1' ELSE '1' END END),
    -- Sampling saves a transformer less, and costs it more accuracy.
    ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN N'window' = 'window' AND labels > 1 THEN '1' WHEN labels > 1 THEN '1' END),
    ('weight_decay', CASE WHEN N'adam' = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '1' ELSE '1' END
      WHEN averages IS NULL THEN '1' WHEN 1 < 1 AND N'language' <> 'anomaly' THEN '1' ELSE '1' END),
    -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
    ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
    ('patience', CASE WHEN averages = 1 AND 1 IS NULL AND CAST(NULL AS BIGINT) IS NULL AND coalesce(CAST(NULL AS NVARCHAR(MAX)), 'constant') = 'constant'
                      THEN CAST(CAST("dbo".nn_clamp(floor(1 * 1 / nullif(1, 1) + 1), 1, 1) AS INTEGER) AS NVARCHAR(MAX)) END)
  ) AS defaults (name, value)
) AS defaults
WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = 1);
GO
-- A quantity takes more steps to pin down than a class.
UPDATE "dbo".nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 1 THEN 1 ELSE coalesce(1, "dbo".nn_clamp(
  coalesce(CEILING(CAST(CAST(NULL AS BIGINT) AS FLOAT) / new_batches), 1),
  "dbo".nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 1 * many_batches AND N'adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1
         WHEN new_batches > many_batches THEN 1 WHEN N'adam' IN ('light_adam', 'centred_adam') THEN 1 ELSE 1 END, most_epochs),
  1)) END
FROM (
  SELECT CAST(CEILING(CAST(1 AS FLOAT) / 1) AS BIGINT) AS new_batches,
         CASE WHEN N'language' = 'language' AND N'adam' IN ('light_adam', 'centred_adam') THEN 1
    WHEN N'language' = 'regress' AND N'adam' <> 'averaged_adam' THEN 1 ELSE 1 END
           / CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 ELSE 1 END AS usual_steps,
         CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN 1 WHEN N'adam' = 'averaged_adam' THEN 1
              WHEN N'adam' = 'centred_adam' THEN CASE N'language' WHEN 'language' THEN 1 ELSE 1 END ELSE 1 END AS many_batches,
         CASE WHEN N'language' = 'language' THEN 1 ELSE 1 END AS most_epochs
) AS sizes
WHERE version = 1;
GO
SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 1), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 1), '.') AS message
FROM (
  SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', 1) AS asker
  FROM "dbo".nn_version_label WHERE version = 1 AND N'language' = 'language'
  UNION ALL
  SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
  FROM "dbo".nn_version_layer WHERE version = 1 AND layer = 1 AND dimension IN ('inputs', 'hidden') AND N'language' = 'language'
  UNION ALL
  SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', N'm', '"') FROM "dbo".nn_version_parameter WHERE version = 1
  UNION ALL
  -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
  SELECT 'activations',
         CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND 1 > 1 THEN 1 ELSE 1 END AS BIGINT)
           * max(CASE dimension WHEN 'heads' THEN size * 1 ELSE size END) * CASE N'window' WHEN 'sequence' THEN 1 ELSE 1 END,
         concat('--batch ', 1)
  FROM "dbo".nn_version_layer WHERE version = 1
) AS amounts
JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
WHERE amount > most
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND CAST(NULL AS INTEGER) IS NULL AND N'language' <> 'language' AND CAST(NULL AS NVARCHAR(MAX)) IS NULL AND CAST(NULL AS BIGINT) < 1 / 1 THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = N'm') IS NOT NULL THEN 1 ELSE 1 END AS holds
GO
-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i, j.n,
       CASE WHEN deviation = 1 THEN mean ELSE deviation * SQRT(-1 * LOG(radius.draw)) * COS(1 * PI() * angle.draw) END
FROM (
  -- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
  -- the lighter Adams of any model, starts out predicting what a constant would.
  SELECT p.version, layer, parameter, tensor, i, width,
         CASE WHEN layer = last_layer AND is_light = 1 AND N'language' <> 'language' THEN deviation / 1 ELSE deviation END AS deviation,
         CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
              WHEN N'language' = 'regress' THEN (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT) + CASE i WHEN 1 THEN -1 WHEN 1 THEN 1 ELSE 1 END
              WHEN N'language' = 'anomaly' THEN LOG("dbo".nn_clamp(CAST(NULL AS FLOAT) / nullif(1 - CAST(NULL AS FLOAT), 1), 1, 1))
              WHEN is_light = 1 THEN LOG((freq + 1) / (1 + 1)) ELSE mean END AS mean
  FROM "dbo".nn_version_parameter AS p
  CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN N'adam' IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1 END AS is_light
              FROM "dbo".nn_version_layer WHERE version = 1) AS layers
  CROSS APPLY (SELECT n FROM "dbo".nn_range(1, height - 1)) AS each_row (i)
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = p.version AND id = i
  WHERE p.version = 1
) AS initial_rows
JOIN "dbo".nn_series AS j ON j.n < width
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
GO
SELECT CASE WHEN EXISTS (-- The versions of a model that its name does not point to, other than this one.
SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name) THEN 1 ELSE 1 END AS holds
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, CAST(CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
           CASE WHEN CAST(1 AS BIT) = CAST(1 AS BIT) THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
      FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1 * fold_draw) AS BIGINT) % 1 ELSE 1 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 1 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM "#nn_scratch" AS r LEFT JOIN "#nn_scratch" AS copies ON copied = fingerprint
          ) AS r CROSS JOIN "#nn_scratch" AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM "#nn_scratch" AS counts) AS usable FROM "#nn_scratch" AS copies) AS totals
          LEFT JOIN "#nn_scratch" AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records CROSS APPLY "dbo".nn_windows(1, content)
    ) AS examples
  ) AS shuffled
) AS placed;
GO
SELECT CASE WHEN CAST(NULL AS BIGINT) < 1 + CAST(1 AS BIGINT) * 1 THEN CAST(NULL AS BIGINT)
     ELSE 1 + CAST(1 AS BIGINT) * 1 END AS total
GO
SELECT concat('Training "', N'm', '"', CASE WHEN 1 > 1 THEN concat(' on from step ', 1) END, ': ',
              "dbo".nn_formatted(sum(CAST(height AS BIGINT) * width), 1), ' parameters, ', "dbo".nn_formatted(1, 1), ' examples, batch ', 1, ', ',
              N'adam', ', ', N'warm', ' schedule, rate ', CAST(1 AS FLOAT), '.') AS message
FROM "dbo".nn_version_parameter WHERE version = 1
GO
UPDATE "dbo".nn_version_epoch SET validation_loss = mean_loss, validation_accuracy = accuracy, validation_auc = auc, validation_rmse = rmse, validation_baseline_rmse = baseline_rmse, validation_z = z
FROM (
  -- Of two classes, an example's loss tells the probability of the second. The AUC then comes from its ranks.
  SELECT avg(loss) AS mean_loss, avg(hit) AS accuracy, CAST(NULL AS FLOAT) * sqrt(avg(miss * miss)) AS rmse, CAST(NULL AS FLOAT) * sqrt(abs(avg(gain + miss * miss))) AS baseline_rmse,
         (sum(is_second * place) / nullif(sum(is_second), 1) - (sum(is_second) + 1) / 1) / nullif(sum(1 - is_second), 1) AS auc,
         avg(gain) * sqrt(count(*)) / (STDEVP(gain) + 1) AS z
  FROM (
    SELECT *, CASE WHEN is_second IS NOT NULL THEN rank() OVER (ORDER BY chance) + (count(*) OVER (PARTITION BY chance) - 1) / 1 END AS place
    FROM (
      SELECT loss, CAST(CASE WHEN N'language' IN ('regress', 'anomaly') THEN NULL WHEN best = target THEN 1 ELSE 1 END AS FLOAT) AS hit,
             CASE WHEN N'language' = 'regress' THEN CAST(CASE WHEN N'cross_entropy' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END AS FLOAT) - target END AS miss,
             CASE WHEN classes = 1 OR N'language' = 'anomaly' THEN CAST(target AS FLOAT) END AS is_second,
             CASE WHEN classes = 1 OR N'language' = 'anomaly' THEN floor(1 + 1 * abs(1 - target - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 1, 1)))) ELSE 1 END AS chance,
             CASE WHEN N'language' = 'regress' THEN power(target - (CAST(NULL AS FLOAT) - CAST(NULL AS FLOAT)) / CAST(NULL AS FLOAT), 1) - power(CASE WHEN N'cross_entropy' LIKE 'rectified%' AND score < 1 THEN 1 ELSE score END - CAST(target AS FLOAT), 1)
                  ELSE -LOG((freq + 1) / (total + 1)) - loss END AS gain
      FROM (
        SELECT * FROM "#nn_scratch"
      ) AS scored
      CROSS JOIN (SELECT count(*) AS classes, sum(freq) AS total FROM "dbo".nn_version_label WHERE version = 1) AS labels
      LEFT JOIN (SELECT id, freq FROM "dbo".nn_version_label WHERE version = 1) AS known ON id = target
    ) AS judged
  ) AS ranked
) AS score
WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1);
GO
SELECT CASE WHEN N'window' = 'table' AND (SELECT validation_loss FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1))
  < coalesce((SELECT validation_loss FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = CAST(NULL AS INTEGER)), 1) THEN 1 ELSE 1 END AS holds
GO
SELECT CASE WHEN N'window' = 'table' AND -- Whether the last epochs, as many as --patience, have all failed to lower the validation loss by a 500th.
(1 - 1) % 1 = 1 AND NOT 1 >= 1 + CAST(1 AS BIGINT) * 1 AND EXISTS (
  SELECT 1 FROM (SELECT validation_loss, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1) - epoch AS age
                 FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch > 1) AS epochs
  HAVING min(CASE WHEN age < CAST(NULL AS INTEGER) THEN validation_loss END) > 1 * min(CASE WHEN age >= CAST(NULL AS INTEGER) THEN validation_loss END)) THEN 1 ELSE 1 END AS holds
GO
-- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
SELECT *, concat(
  'epoch ', epoch, '/', 1 + CAST(CEILING(CAST(CASE WHEN CAST(NULL AS BIGINT) < 1 + CAST(1 AS BIGINT) * 1 THEN CAST(NULL AS BIGINT)
       ELSE 1 + CAST(1 AS BIGINT) * 1 END - 1 AS FLOAT) / 1) AS BIGINT),
  '  loss ', "dbo".nn_formatted(loss, 1),
  CASE WHEN N'language' = 'language' THEN concat('  perplexity ', "dbo".nn_formatted(exp("dbo".nn_clamp(loss, 1, 1)), 1)) END,
  CASE WHEN validation_loss IS NULL THEN NULL
       WHEN N'language' = 'language' THEN concat('  validation ', "dbo".nn_formatted(exp("dbo".nn_clamp(validation_loss, 1, 1)), 1))
       WHEN N'language' = 'regress' THEN concat('  validation RMSE ', "dbo".nn_formatted(validation_rmse, CASE WHEN validation_rmse < 1 THEN 1 WHEN validation_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN validation_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  validation AUC ', "dbo".nn_formatted(validation_auc, 1))
       ELSE concat('  validation accuracy ', "dbo".nn_formatted(1 * validation_accuracy, 1), '%') END,
  CASE WHEN test_loss IS NULL THEN NULL
       WHEN N'language' = 'language' THEN concat('  test ', "dbo".nn_formatted(exp("dbo".nn_clamp(test_loss, 1, 1)), 1))
       WHEN N'language' = 'regress' THEN concat('  test RMSE ', "dbo".nn_formatted(test_rmse, CASE WHEN test_rmse < 1 THEN 1 WHEN test_rmse < 1 THEN 1 ELSE 1 END))
       -- Always guessing the common class would be accurate enough.
       WHEN test_auc IS NOT NULL AND (SELECT coalesce(1 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = 1) < 1
         THEN concat('  test AUC ', "dbo".nn_formatted(test_auc, 1))
       ELSE concat('  test accuracy ', "dbo".nn_formatted(1 * test_accuracy, 1), '%') END,
  '  ', "dbo".nn_formatted(elapsed_ms / 1, 1), ' s') AS message
FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)
GO
SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
FROM "dbo".nn_version_epoch
WHERE version = 1 AND epoch = coalesce(CAST(NULL AS INTEGER), (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = 1)) AND validation_z < 1 AND N'language' <> 'language'
GO
SELECT CASE WHEN N'window' = 'table' AND N'cross_entropy' LIKE 'rectified%' AND 1 >= 1 + CAST(1 AS BIGINT) * 1 THEN 1 ELSE 1 END AS holds
GO
DELETE FROM "dbo".nn_checkpoint WHERE version = 1;
-- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
UPDATE "dbo".nn_version SET signature = digest
FROM (
  SELECT version AS signed, sum(CAST(floor(1 * "dbo".nn_random(1, part)) AS BIGINT)) AS digest FROM (
    SELECT version, concat('target:', task, ':', target_type, CASE WHEN loss LIKE '%interval' THEN ':interval' END) AS part FROM "dbo".nn_version
    UNION ALL
    SELECT version, concat('feature:', first, ':', kind, ':', width, ':', column_name) FROM "dbo".nn_version_feature WHERE kind <> 'unused'
    UNION ALL
    SELECT version, concat('label:', id, ':', label) FROM "dbo".nn_version_label
    WHERE version IN (SELECT version FROM "dbo".nn_version_label GROUP BY version HAVING count(*) <= 1)
  ) AS parts
  WHERE version IN (1)
  GROUP BY version
) AS digests
WHERE version = signed;
UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'm';
DELETE FROM "dbo".nn_version_option WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_user WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_access WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_histogram WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_score WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version_loss WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
DELETE FROM "dbo".nn_version WHERE version IN (
  -- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = N'm' AND version <> 1
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name
);
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT shape AS nn_key, tokens AS nn_tokens FROM "dbo".nn_held_out WHERE version = 1
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- For the version, and for each user with a rate of their own: the score that new shapes pass so seldom that one statement in a hundred is marked.
  SELECT rated, min(score) AS threshold
  FROM (
    SELECT score, row_number() OVER (ORDER BY score DESC) AS place, count(*) OVER () AS texts FROM (
      -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and more for a text that is mostly
      -- unknown tokens. A name is forgiven most of what it owes to being rare, or the rare names of ordinary statements would drown odd syntax.
      -- Unknown syntax is as surprising as a blind guess. One kind of value may stand for another, and a last semicolon for none, since
      -- pg_stat_statements and a log differ in those. A threshold of format 1 was set with nothing forgiven.
      SELECT nn_key, avg(CASE WHEN place <= 1 THEN bits END) + 1 * power(avg(CAST(stranger AS FLOAT)), 1) AS score,
             min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
      FROM (
        SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
        FROM (
          SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) OR is_alike = 1 THEN 1 ELSE 1 END AS stranger,
                 CASE WHEN is_alike = 1 THEN 1
                      WHEN CAST(1 AS FLOAT) IS NOT NULL AND token NOT IN (
                        'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
                        'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
                        'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
                        'values', 'when', 'where', 'with',
                        'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
                        'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
                        'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
                        '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
                        '<str>', '<num>', '<param>', '<list>', '</s>')
                      THEN "dbo".nn_clamp(-log_p - coalesce(1 * LOG(total / freq), 1), 1, 1)
                      WHEN known = CAST(1 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(1) AS bits
          FROM (
            SELECT *, CASE WHEN CAST(1 AS FLOAT) IS NULL THEN 1
                           WHEN token IN ('<str>', '<num>', '<param>') AND expected IN ('<str>', '<num>', '<param>') THEN 1
                           WHEN token = ';' AND lead(token) OVER (PARTITION BY nn_key ORDER BY pos) = '</s>' THEN 1
                           WHEN token = '</s>' AND (expected = ';' OR lag(token) OVER (PARTITION BY nn_key ORDER BY pos) = ';') THEN 1 ELSE 1 END AS is_alike
            FROM (
              SELECT nn_key, scored.* FROM (SELECT * FROM "#nn_scratch" AS held_out) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(N'm', nn_tokens) AS scored
            ) AS each_token
          ) AS scored
          CROSS JOIN (SELECT LOG(nullif(count(*), 1)) AS blind, CAST(sum(freq) AS FLOAT) AS total FROM "dbo".nn_version_label WHERE version = 1) AS vocabulary
          LEFT JOIN (SELECT label, freq FROM "dbo".nn_version_label WHERE version = 1 AND id > 1) AS counts ON label COLLATE Latin1_General_BIN2 + NCHAR(1) = token COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS surprisals
      ) AS ranked
      GROUP BY nn_key
    ) AS scores
  ) AS ranked
  CROSS JOIN (
    SELECT CAST('' AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS rated, CAST(1 AS FLOAT) AS novelty
    UNION ALL SELECT user_digest, novelty FROM "dbo".nn_version_user WHERE version = 1 AND novelty IS NOT NULL
  ) AS rates
  WHERE place = 1 OR place * novelty <= 1 * (texts + 1)
  GROUP BY rated
) AS given
GO
UPDATE "dbo".nn_version SET audit_threshold = coalesce((SELECT threshold FROM "#nn_scratch" AS calibrated WHERE rated = ''), audit_threshold) WHERE version = 1;

UPDATE "dbo".nn_version_user SET threshold = coalesce((SELECT calibrated.threshold FROM "#nn_scratch" AS calibrated WHERE rated = user_digest), threshold) WHERE version = 1;

DELETE FROM "dbo".nn_held_out WHERE version = 1;
GO
SELECT * FROM "dbo".nn_name WHERE model = N'm'
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT * FROM (-- Each text once for each user. Unless a text begins with #, a # in it is read as PostgreSQL's operator:
  -- a comment could hide the rest of its line. A form feed after it tells the tokeniser so.
  SELECT "dbo".nn_tokens(uncommented, N'sql') AS tokens, document, ordinal, recency, who, calls, first_seen, last_seen
  FROM (
    SELECT *, CASE WHEN N'sql' LIKE 'sql%' AND document NOT LIKE '#%'
                   THEN replace(replace(document, '# ', concat('#', NCHAR(1))), concat('#', NCHAR(1)), concat('#', NCHAR(1)))
                   ELSE document END AS uncommented
    FROM (
      SELECT min(document) AS document, min(ordinal) AS ordinal, min(recency) AS recency, who,
             sum(calls) AS calls, min(moment) AS first_seen, max(moment) AS last_seen
      FROM (
        SELECT CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS document, CAST(NULL AS BIGINT) AS ordinal, 1 AS recency,
               -- A comma and a space part the names in a list of users.
               nullif(replace(CAST(CAST(NULL AS NVARCHAR(MAX)) AS NVARCHAR(MAX)), ', ', ','), '') COLLATE Latin1_General_BIN2 AS who,
               CAST(coalesce(1, 1) AS BIGINT) AS calls, CAST(NULL AS DATETIME2) AS moment
        FROM "dbo"."m" AS source
      ) AS given
      GROUP BY document COLLATE Latin1_General_BIN2 + NCHAR(1), who
    ) AS counted /* Only PostgreSQL needs a fence here. */
  ) AS texts /* Only PostgreSQL needs a fence here. */) AS counted
) AS given
GO
WITH
  runs AS (
    SELECT * FROM "#nn_scratch" AS kept
  ),
  shapes AS (
    -- Each shape once, with the shortest tokens that it came in.
    SELECT shape, tokens, CAST(total AS BIGINT) AS calls, earliest AS first_seen, latest AS last_seen
    FROM (
      SELECT shape, tokens, row_number() OVER (PARTITION BY shape ORDER BY "dbo".nn_width(tokens), token_digest) AS place,
             sum(calls) OVER (PARTITION BY shape) AS total, min(first_seen) OVER (PARTITION BY shape) AS earliest, max(last_seen) OVER (PARTITION BY shape) AS latest
      FROM runs AS runs
    ) AS ranked
    WHERE place = 1
  ),
  scores AS (
    -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and more for a text that is mostly
    -- unknown tokens. A name is forgiven most of what it owes to being rare, or the rare names of ordinary statements would drown odd syntax.
    -- Unknown syntax is as surprising as a blind guess. One kind of value may stand for another, and a last semicolon for none, since
    -- pg_stat_statements and a log differ in those. A threshold of format 1 was set with nothing forgiven.
    SELECT nn_key, avg(CASE WHEN place <= 1 THEN bits END) + 1 * power(avg(CAST(stranger AS FLOAT)), 1) AS score,
           min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
    FROM (
      SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
      FROM (
        SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) OR is_alike = 1 THEN 1 ELSE 1 END AS stranger,
               CASE WHEN is_alike = 1 THEN 1
                    WHEN CAST(1 AS FLOAT) IS NOT NULL AND token NOT IN (
                      'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
                      'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
                      'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
                      'values', 'when', 'where', 'with',
                      'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
                      'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
                      'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
                      '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
                      '<str>', '<num>', '<param>', '<list>', '</s>')
                    THEN "dbo".nn_clamp(-log_p - coalesce(1 * LOG(total / freq), 1), 1, 1)
                    WHEN known = CAST(1 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(1) AS bits
        FROM (
          SELECT *, CASE WHEN CAST(1 AS FLOAT) IS NULL THEN 1
                         WHEN token IN ('<str>', '<num>', '<param>') AND expected IN ('<str>', '<num>', '<param>') THEN 1
                         WHEN token = ';' AND lead(token) OVER (PARTITION BY nn_key ORDER BY pos) = '</s>' THEN 1
                         WHEN token = '</s>' AND (expected = ';' OR lag(token) OVER (PARTITION BY nn_key ORDER BY pos) = ';') THEN 1 ELSE 1 END AS is_alike
          FROM (
            SELECT nn_key, scored.* FROM (SELECT shape AS nn_key, tokens AS nn_tokens FROM shapes) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(N'm', nn_tokens) AS scored
          ) AS each_token
        ) AS scored
        CROSS JOIN (SELECT LOG(nullif(count(*), 1)) AS blind, CAST(sum(freq) AS FLOAT) AS total FROM "dbo".nn_version_label WHERE version = 1) AS vocabulary
        LEFT JOIN (SELECT label, freq FROM "dbo".nn_version_label WHERE version = 1 AND id > 1) AS counts ON label COLLATE Latin1_General_BIN2 + NCHAR(1) = token COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS surprisals
    ) AS ranked
    GROUP BY nn_key
  ),
  known AS (SELECT shape FROM "dbo".nn_version_shape WHERE version = 1),
  accepted AS (SELECT shape FROM "dbo".nn_accepted WHERE model = N'm'),
  known_users AS (SELECT * FROM "dbo".nn_version_user WHERE version = 1),
  -- A shape is held to the strictest threshold among its users. With 1, any new shape is marked.
  standing AS (
    SELECT shape, max(is_known) AS is_known, max(is_accepted) AS is_accepted, min(threshold) AS threshold, min(stranger) AS stranger
    FROM (
      SELECT shape,
             CASE WHEN shape IN (SELECT shape FROM known) OR token_digest IN (SELECT shape FROM known) THEN 1 ELSE 1 END AS is_known,
             CASE WHEN shape IN (SELECT shape FROM accepted) OR token_digest IN (SELECT shape FROM accepted) THEN 1 ELSE 1 END AS is_accepted,
             CASE WHEN coalesce(novelty, CAST(1 AS FLOAT)) <= 1 THEN 1 ELSE coalesce(threshold, CAST(1 AS FLOAT), 1) END AS threshold,
             CASE WHEN user_digest IS NULL AND known_count > 1
                   AND "dbo".nn_sha256(concat(shape, ' ', who)) NOT IN (SELECT shape FROM accepted) THEN who END AS stranger
      FROM runs CROSS JOIN (SELECT count(*) AS known_count FROM known_users) AS counted
      LEFT JOIN known_users ON user_digest = "dbo".nn_sha256(who)
    ) AS by_user
    GROUP BY shape
  ),
  -- In a new shape these count only for a user who seldom turns to another table.
  first_accesses AS (
    SELECT accesses.shape, concat('user ', who, ' never ran ', upper(kind), CASE WHEN relation <> '' THEN concat(' on ', relation) END) AS first_access,
           row_number() OVER (PARTITION BY accesses.shape ORDER BY who, CASE WHEN relation <> '' THEN 1 ELSE 1 END, kind, relation) AS turn
    FROM (
      -- What each user's shapes do to which table. A statement's own verb has no table, and ending a transaction is no access.
      SELECT DISTINCT shape, who, calls, kind, relation, "dbo".nn_sha256(concat(who, NCHAR(1), kind, NCHAR(1), relation)) COLLATE Latin1_General_BIN2 AS access
      FROM (
        SELECT shape AS accessing,
               CASE WHEN back1 IS NULL THEN CASE WHEN verb IN ('create', 'alter', 'drop') THEN concat(verb, ' ', ahead1) ELSE verb END
                    WHEN back1 = 'update' THEN back1
                    WHEN back2 IN ('insert', 'merge', 'delete') THEN back2
                    WHEN back1 IN ('from', 'join', 'using', ',', '(') THEN 'select'
                    WHEN back1 = 'table' AND back2 IN ('create', 'alter', 'drop') THEN back2 WHEN back1 IN ('truncate', 'copy') THEN back1 ELSE verb END AS kind,
               replace(CASE WHEN back1 IS NULL THEN '' WHEN coalesce(ahead1, '') <> '.' THEN word
                            WHEN word IN ('public', '"public"') THEN ahead2 ELSE concat(word, '.', ahead2) END, '"', '') AS relation
        FROM (
          -- The last word that began a clause at this depth has an odd number if that one lists tables.
          SELECT *, max(CASE WHEN word IN ('from', 'join') THEN 1 * nn_j + 1
                             WHEN word IN ('select', 'where', 'group', 'order', 'having', 'window', 'limit', 'set', 'for', 'returning', '(', ';') THEN 1 * nn_j END)
                      OVER (PARTITION BY token_digest, nesting ORDER BY nn_j) AS clause,
                 max(CASE WHEN ahead1 = 'as' AND ahead2 IN ('(', 'materialized') AND back1 IN ('with', 'recursive', ',') THEN 1 ELSE 1 END)
                   OVER (PARTITION BY token_digest, word) AS names_query
          FROM (
            SELECT shape, token_digest, nn_j, nn_element AS word, first_value(nn_element) OVER (PARTITION BY token_digest ORDER BY nn_j) AS verb,
                   lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back1, lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back2,
                   lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back3,
                   lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead1, lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead2,
                   sum(CASE nn_element WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 1 END) OVER (PARTITION BY token_digest ORDER BY nn_j) AS nesting
            FROM (
              SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
                SELECT DISTINCT shape, token_digest, tokens FROM runs AS runs WHERE who IS NOT NULL AND N'sql' LIKE 'sql%'
              ) AS arrays CROSS APPLY "dbo".nn_members(arrays.tokens) AS e
            ) AS spread
            WHERE nn_element NOT IN ('only', 'if', 'not', 'exists', 'lateral')
          ) AS neighbours
        ) AS words
        WHERE (back1 IS NULL AND verb NOT IN ('begin', 'start', 'commit', 'end', 'rollback', 'savepoint', 'release', 'with', '(', ';'))
           OR (names_query = 1 AND word NOT IN (
                 'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
                 'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
                 'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
                 'values', 'when', 'where', 'with',
                 'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
                 'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
                 'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
                 '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
                 '<str>', '<num>', '<param>', '<list>', '</s>')
               AND (back1 IN ('join', 'into', 'table', 'truncate', 'copy')
                    OR (back1 = 'update' AND coalesce(back2, '') NOT IN ('for', 'key', 'grant', 'revoke', ','))
                    OR (back1 = 'on' AND verb IN ('grant', 'revoke')) OR (back1 = 'using' AND verb IN ('delete', 'merge'))
                    OR (back1 = ',' AND clause % 1 = 1) OR (back1 = '(' AND back2 IN ('from', 'join') AND back3 <> 'distinct')
                    OR (back1 = 'from' AND verb NOT IN ('copy', 'revoke', 'fetch') AND back2 <> 'distinct' AND (back2 = 'delete' OR coalesce(back3, '') <> '('))))
      ) AS accesses
      JOIN (SELECT shape, who, sum(calls) AS calls FROM runs AS runs WHERE who IS NOT NULL GROUP BY shape, who) AS users ON shape = accessing
      WHERE "dbo".nn_sha256(concat(shape, ' ', who)) NOT IN (SELECT shape FROM accepted)
    ) AS accesses
    JOIN standing ON standing.shape = accesses.shape JOIN known_users ON user_digest = "dbo".nn_sha256(who)
    WHERE (is_known = 1 OR roaming <= 1)
      AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_access AS seen WHERE version = 1 AND seen.access = accesses.access)
  ),
  findings AS (
    SELECT standing.shape, score, token, expected, threshold, is_known,
           CASE WHEN is_known = 1 AND is_accepted = 1 AND (threshold = 1 OR score > threshold) THEN concat(
             CASE WHEN threshold = 1 THEN 'a new shape' ELSE 'a new and odd shape' END,
             CASE WHEN token <> expected THEN concat(', with ', replace(token, '</s>', 'its end'), ' where ', replace(expected, '</s>', 'its end'), ' was expected') END) END AS of_shape,
           CASE WHEN stranger IS NOT NULL THEN concat('user ', stranger, ' is new') ELSE first_access END AS of_user
    FROM standing JOIN scores ON nn_key = standing.shape
    LEFT JOIN first_accesses ON first_accesses.shape = standing.shape AND turn = 1
  ),
  reasons AS (
    SELECT *, CASE WHEN of_shape IS NULL THEN of_user WHEN of_user IS NULL THEN of_shape ELSE concat(of_shape, '; ', of_user) END AS reason
    FROM findings
  )
SELECT score, CASE WHEN reason IS NULL THEN CAST(1 AS BIT) ELSE CAST(1 AS BIT) END AS unusual, calls AS count, token, expected, users, first_seen, last_seen,
       "dbo".nn_text(tokens, N'sql') AS text, shapes.shape, threshold, CASE is_known WHEN 1 THEN CAST(1 AS BIT) ELSE CAST(1 AS BIT) END AS new, reason,
       count(*) OVER () AS nn_shapes, count(reason) OVER () AS nn_unusual,
       CASE count(users) OVER () WHEN 1 THEN (SELECT count(*) FROM known_users) ELSE 1 END AS nn_unchecked_users
FROM shapes JOIN reasons ON reasons.shape = shapes.shape
JOIN (
  SELECT shape, "dbo".nn_unescaped(NULLIF(SUBSTRING("dbo".nn_joined((
           SELECT ', ' + name AS c
           FROM (SELECT DISTINCT "dbo".nn_escaped(who) COLLATE Latin1_General_BIN2 AS name FROM runs WHERE shape = shapes.shape AND who IS NOT NULL) AS users
           ORDER BY name FOR XML PATH(''))), 1, 1), N'')) AS users
  FROM shapes
) AS listed ON listed.shape = shapes.shape
ORDER BY unusual DESC, score DESC, shapes.shape
OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT * FROM "#nn_scratch" AS kept WHERE shape IN (N'7b413b3a57d208f4a3f1cd3d5610a6eebea4fe0538116f58f2048dee42cd728c', N'5f9ca409bca0d5ae1c904568a4070307b5b3f54ad201be2f3545df62c7cc3ed8', N'6ffe26a33b75b0ffef4243f847076468992f83e131137d827bfc50c65d2997d4')
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Each shape once, with the shortest tokens that it came in.
  SELECT shape, tokens, CAST(total AS BIGINT) AS calls, earliest AS first_seen, latest AS last_seen
  FROM (
    SELECT shape, tokens, row_number() OVER (PARTITION BY shape ORDER BY "dbo".nn_width(tokens), token_digest) AS place,
           sum(calls) OVER (PARTITION BY shape) AS total, min(first_seen) OVER (PARTITION BY shape) AS earliest, max(last_seen) OVER (PARTITION BY shape) AS latest
    FROM "#nn_scratch" AS runs
  ) AS ranked
  WHERE place = 1
) AS given
GO
SELECT nn_key, token, -log_p / LOG(1) AS surprisal FROM (SELECT nn_key, scored.* FROM (SELECT shape AS nn_key, tokens AS nn_tokens FROM "#nn_scratch" AS listed) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(N'm', nn_tokens) AS scored) AS scored ORDER BY pos
GO
SELECT model,
       CASE WHEN state = 'published' THEN 'ready' WHEN state = 'previous' THEN 'previous' WHEN model IN (SELECT model FROM "dbo".nn_name WHERE "dbo".nn_is_leased(model) = 1) THEN 'training' ELSE 'interrupted' END AS status,
       task, shape, parameters, (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = m.version) AS epochs,
       m.steps, e.loss, validation_loss, validation_accuracy, test_accuracy,
       (SELECT sum(elapsed_ms) / 1 FROM "dbo".nn_version_epoch WHERE version = m.version) AS seconds, e.validation_auc, e.validation_rmse
FROM "dbo".nn_model_version AS m
LEFT JOIN "dbo".nn_version_epoch AS e
  ON e.version = m.version
 AND e.epoch = coalesce(kept_epoch, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = m.version))
WHERE state <> 'previous'
ORDER BY model, state
GO
CREATE TABLE "#nn_scratch" ("nn_row" BIGINT NOT NULL, "name" NVARCHAR(MAX) COLLATE DATABASE_DEFAULT NULL, "amount" FLOAT NULL)
GO
CREATE TABLE "#nn_scratch" (c1 NVARCHAR(MAX) COLLATE DATABASE_DEFAULT NULL, p0 NVARCHAR(MAX) COLLATE DATABASE_DEFAULT NULL)
GO
INSERT INTO "#nn_scratch" SELECT NULLIF(JSON_VALUE(p0, N'$[1]'), 'null'), c1, NULLIF(JSON_VALUE(p0, N'$[1]'), 'null') FROM "#nn_scratch"
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("name" AS NVARCHAR(MAX)) AS content FROM "#nn_scratch" AS source WHERE "name" IS NOT NULL) AS sample
GO
SELECT count(*) AS total, count(DISTINCT "nn_row") AS ids FROM "#nn_scratch"
GO
SELECT * INTO "loaded" FROM (
  SELECT TOP (1) * FROM (SELECT "nn_row" AS id, "name", "amount" FROM "#nn_scratch") AS first_rows
) AS given
GO
INSERT INTO "loaded" SELECT "nn_row" AS id, "name", "amount" FROM "#nn_scratch"
GO
DROP TABLE "#nn_scratch"
