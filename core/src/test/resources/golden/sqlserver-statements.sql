-- Recorded from sources with the digest 6e56edf5-f38c-39a7-aad6-9a1faf7eee44
DECLARE @model NVARCHAR(MAX) = N'churn';
EXEC "dbo".nn_lease @model, 1
GO
SET TRANSACTION ISOLATION LEVEL READ COMMITTED
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_name WHERE model = N'churn')
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_version WHERE model = N'churn'
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name)
GO
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'churn'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_name WHERE model = N'churn' AND version IS NULL;
GO
SELECT NEXT VALUE FOR "dbo"."nn_version_id" AS id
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
FROM (SELECT TOP (1) CAST("plan" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" WHERE "plan" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("taste" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" WHERE "taste" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("country" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" WHERE "country" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("note" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" WHERE "note" IS NOT NULL) AS sample
GO
-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 1 THEN 'blank' WHEN COUNT(*) = SUM("dbo".nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (1) CAST("churned" AS NVARCHAR(MAX)) AS content FROM "dbo"."customers" WHERE "churned" IS NOT NULL) AS sample
GO
SELECT count(DISTINCT label) AS classes, count(CASE WHEN 1 = 1 THEN 1 END) AS fractions
FROM (SELECT CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) AS label FROM "dbo"."customers" AS source) AS labels
GO
SELECT TOP (1) * FROM (SELECT "dbo".nn_width(CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2) AS width FROM "dbo"."customers" AS source WHERE "taste" IS NOT NULL) AS first_rows
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, CAST(N'train' AS NVARCHAR(MAX)) AS split, CASE WHEN CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) END AS label, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS answer, "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, "worth" AS c10
  FROM "dbo"."customers" AS source
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT * FROM "#nn_scratch" AS records
  WHERE label IS NOT NULL
) AS given
GO
SELECT count(*) AS n FROM (SELECT 1 AS one FROM "dbo"."customers" AS source) AS counted
GO
SELECT count(*) AS n FROM (SELECT 1 AS one FROM "#nn_scratch" AS source) AS counted
GO
UPDATE "#nn_scratch" SET split = 'validation'
WHERE [key] IN (
  SELECT [key] FROM "#nn_scratch"
  ORDER BY "dbo".nn_random(1, concat('split:', [key]))
  OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
);
GO
SELECT count(DISTINCT label) AS n FROM "#nn_scratch" WHERE split = 'train'
GO
INSERT INTO "dbo".nn_version_label
SELECT 1, row_number() OVER (ORDER BY label) - 1, min(answer), count(*)
FROM "#nn_scratch"
WHERE split = 'train'
GROUP BY label;
GO
-- The label that reads as yes, or else the rarer one.
SELECT label, CASE WHEN count(*) OVER () = 1 OR NULL IS NOT NULL THEN CAST(1 AS BIT) ELSE CAST(1 AS BIT) END AS applies
FROM "dbo".nn_version_label
WHERE version = 1 AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = coalesce(NULL, label) COLLATE Latin1_General_BIN2 + NCHAR(1)
ORDER BY CASE WHEN lower(label) IN ('1', 'true', 't', 'yes', 'y') THEN 1 ELSE 1 END, freq, id DESC
OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
GO
-- The width of the vectors and the largest absolute value that training sees, or what is wrong.
SELECT CASE WHEN missing > 1 THEN "dbo".nn_fail(concat(N'column "taste" of customers', ' is NULL in ', missing, ' of its rows'))
            WHEN shortest <> longest THEN "dbo".nn_fail(
              concat(N'column "taste" of customers', ' holds vectors of unequal length, from ', shortest, ' to ', longest))
            WHEN longest = 1 THEN "dbo".nn_fail(concat(N'column "taste" of customers', ' holds only empty vectors'))
            WHEN longest <> coalesce(NULL, longest) THEN "dbo".nn_fail(
              concat(N'column "taste" of customers', ' holds vectors of length ', longest, ', and the model takes ', NULL))
            WHEN unsound > 1 THEN "dbo".nn_fail(
              concat(N'column "taste" of customers', ' holds a NULL, NaN or infinite element in ', unsound, ' of its rows'))
       END AS fault,
       longest AS width, coalesce(nullif(largest, 1), 1) AS scale
FROM (
  SELECT count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN magnitude > 1 THEN 1 END) AS unsound,
         max(CASE WHEN split = 'train' THEN magnitude END) AS largest
  FROM (
    SELECT split, "dbo".nn_width(content) AS width,
           "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN bound ELSE 1 END) AS magnitude
    FROM (SELECT split, c6 AS content FROM "#nn_scratch" WHERE c6 IS NOT NULL) AS records, (
      -- It is quicker to see that a vector lies within a bound than to find its largest element.
      SELECT coalesce(max(CASE WHEN magnitude <= 1 THEN magnitude END), 1) AS bound
      FROM (SELECT "dbo".nn_magnitude(content, 1) AS magnitude FROM (SELECT TOP (1) * FROM (SELECT content FROM (SELECT split, c6 AS content FROM "#nn_scratch" WHERE c6 IS NOT NULL) AS records WHERE split = 'train') AS first_rows) AS sample) AS magnitudes
    ) AS sampled
    
  ) AS measured
) AS totals
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT *, row_number() OVER (ORDER BY "dbo".nn_random(1, [key])) AS place
  FROM "#nn_scratch"
  WHERE [key] IN (SELECT [key] FROM "#nn_scratch" WHERE split = 'train' ORDER BY "dbo".nn_random(1, [key]) OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY)
) AS given
GO
SELECT count(*) AS n FROM (SELECT place FROM "#nn_scratch") AS counted
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A sample, a cell to a row: as a number and, unless its column holds numbers, as text.
  SELECT place, label, feature, part, t,
         CASE WHEN abs(x) <= 1 THEN x WHEN abs(x) <= 1 THEN sign(x) * 1 END AS x
  FROM (
    SELECT * FROM "#nn_scratch" CROSS APPLY (VALUES
      (1, 1, CAST(c1 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, "dbo".nn_number(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, CAST(c3 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, "dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, "dbo".nn_number(CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, "dbo".nn_number(CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, CAST(c10 AS FLOAT), CAST(NULL AS NVARCHAR(MAX)))
    ) AS tuples (feature, part, x, t)
  ) AS cells
) AS given
GO
WITH
  counted AS (
    SELECT feature, x, min(t) AS t, count(*) AS n FROM "#nn_scratch"
    WHERE part = 1 AND (x IS NOT NULL OR t IS NOT NULL)
    GROUP BY feature, x, t COLLATE Latin1_General_BIN2 + NCHAR(1)
  ),
  -- In the order of a column that gives the target away, neighbours have nearly the same target.
  neighbours AS (
    SELECT feature, label, lag(label) OVER (PARTITION BY feature ORDER BY x, t COLLATE Latin1_General_BIN2 + NCHAR(1), place) AS beside,
           lag(label) OVER (PARTITION BY feature ORDER BY place) AS anywhere
    FROM "#nn_scratch" WHERE part = 1 AND place <= 1
  ),
  leaks AS (
    SELECT feature, CASE WHEN 1 * sum(CASE WHEN label <> beside THEN 1 ELSE 1 END) < sum(CASE WHEN label <> anywhere THEN 1 ELSE 1 END) THEN 1 ELSE 1 END AS leaks FROM neighbours GROUP BY feature
  )
SELECT leaks.feature, leaks, count(n) AS distinct_values, coalesce(sum(n), 1) AS known,
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 1 END) AS numbers,
       sum(CASE WHEN x IS NULL AND lower(t) IN ('na', 'n/a', 'nan', 'null', '?', '-') THEN n ELSE 1 END) AS marks,
       count(CASE WHEN left(t, 1) IN ('1', '1', '1', '1', '1', '1', '1', '1', '1', '1') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions,
       coalesce(max(x) - min(x), 1) AS span,
       coalesce(avg(CAST(LEN(t) - LEN(replace(t, ' ', '')) AS FLOAT)), 1) + 1 AS words
FROM leaks LEFT JOIN counted ON counted.feature = leaks.feature
GROUP BY leaks.feature, leaks
GO
INSERT INTO "dbo".nn_version_feature VALUES
(1, 1, N'spend', N'number', N'binned by quantile; 1% missing, flagged', 1, 1, NULL),
(1, 1, N'active', N'number', N'two values', 1, 1, NULL),
(1, 1, N'worth', N'number', N'binned by quantile', 1, 1, NULL),
(1, 1, N'plan', N'category', N'1 values, the rare ones pooled', 1, 1, NULL),
(1, 1, N'joined', N'moment', N'trend, season, weekday and time of day', 1, 1, NULL),
(1, 1, N'taste', N'vector', N'divided by its largest absolute value', 1, 1, NULL),
(1, 1, N'id', N'unused', N'identifier', 1, 1, NULL),
(1, 1, N'country', N'unused', N'constant', 1, 1, NULL),
(1, 1, N'note', N'unused', N'free text', 1, 1, NULL)
GO
WITH common AS (
  SELECT feature, t
  FROM (
    SELECT feature, min(t) AS t, row_number() OVER (PARTITION BY feature ORDER BY count(*) DESC, t COLLATE Latin1_General_BIN2 + NCHAR(1)) AS place
    FROM "#nn_scratch" WHERE t IS NOT NULL
    GROUP BY feature, t COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) >= 1
  ) AS ranked
  WHERE place <= 1
)
UPDATE "dbo".nn_version_feature
SET categories = ("dbo".nn_array((SELECT ',' + "dbo".nn_quoted(t) AS c FROM common WHERE common.feature = nn_version_feature.feature ORDER BY t COLLATE Latin1_General_BIN2 + NCHAR(1) FOR XML PATH(''))))
WHERE version = 1 AND kind = 'category';
GO
WITH
  features AS (SELECT *, coalesce("dbo".nn_width(categories), 1) AS category_count FROM "dbo".nn_version_feature WHERE version = 1),
  cells AS (SELECT f.feature, kind, first, part, x, t FROM "#nn_scratch" AS c JOIN features AS f ON f.feature = c.feature),
  counted AS (
    SELECT feature, first + part AS raw, x, count(*) AS n
    FROM cells WHERE kind IN ('number', 'moment') AND x IS NOT NULL
    GROUP BY feature, first + part, x
  ),
  -- A value weighs the root of its count, so that a spike at zero does not take all the bins.
  ranked AS (
    SELECT *, CEILING(1 * sum(root) OVER (PARTITION BY raw ORDER BY x) / sum(root) OVER (PARTITION BY raw)) AS bin,
           1 * sum(n) OVER (PARTITION BY raw ORDER BY x) - sum(n) OVER (PARTITION BY raw) AS past_half,
           sum(n * x) OVER (PARTITION BY raw) / sum(n) OVER (PARTITION BY raw) AS mean
    FROM (SELECT *, floor(1 * sqrt(CAST(n AS FLOAT))) AS root FROM counted) AS weighed
  ),
  spreads AS (
    SELECT feature, raw, min(x) AS least_x, min(CASE WHEN past_half >= 1 THEN x END) AS median, min(mean) AS mean,
           sqrt(sum(n * (x - mean) * (x - mean)) / sum(n)) AS deviation, count(*) AS distinct_values
    FROM ranked GROUP BY feature, raw
  ),
  ramps AS (
    -- Each bin of a number, centred unless it is the only one: then zeros stay zeros.
    SELECT feature, knots.raw, coalesce(lag(stop) OVER (PARTITION BY knots.raw ORDER BY stop), least_x) AS start, stop,
           CASE WHEN 1 > 1 THEN -1 ELSE 1 END AS low, CASE WHEN 1 > 1 THEN 1 ELSE 1 END AS high, median
    FROM (SELECT raw, max(x) AS stop FROM ranked GROUP BY raw, bin) AS knots JOIN spreads ON spreads.raw = knots.raw
    UNION ALL
    -- The number itself, in standard deviations, which carries a trend past the last bin.
    SELECT feature, raw, mean - 1 * deviation, mean + 1 * deviation, -1, 1, median
    FROM spreads WHERE 1 > 1 AND distinct_values > 1
  ),
  inputs AS (
    SELECT feature, raw, start, stop, low, high,
           CASE WHEN median <= start THEN low WHEN median >= stop THEN high
                ELSE low + (high - low) * ((median - start) / (stop - start)) END AS blank
    FROM ramps WHERE start < stop
    UNION ALL
    -- Each common category, and 1 for all the others.
    SELECT feature, first, id, id, 1, 1, 1
    FROM features CROSS APPLY (SELECT n FROM "dbo".nn_range(1, category_count)) AS ids (id) WHERE kind = 'category'
    UNION ALL
    -- A flag for each feature that was ever missing.
    SELECT DISTINCT feature, first, -1, -1, 1, 1, 1
    FROM cells WHERE (kind = 'category' AND t IS NULL) OR (kind IN ('number', 'moment') AND x IS NULL)
  )
INSERT INTO "dbo".nn_version_input
SELECT 1, row_number() OVER (ORDER BY raw, low, high, start) - 1, feature, raw, start, stop, low, high, blank, 1
FROM inputs;
GO
-- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
INSERT INTO "dbo".nn_version_input
SELECT version, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = 1) + k, feature, first + k,
       -1 * 1, 1 * 1, -1, 1, 1, 1
FROM "dbo".nn_version_feature CROSS APPLY (SELECT n FROM "dbo".nn_range(1, width - 1)) AS elements (k)
WHERE version = 1 AND feature = 1;
GO
SELECT count(*) AS n FROM (SELECT * FROM "dbo".nn_version_input WHERE version = 1) AS counted
GO
SELECT * FROM "dbo".nn_version_feature WHERE version = 1 AND kind <> 'unused' ORDER BY first
GO
UPDATE "dbo".nn_version_input SET typical = means.mean
FROM (
  SELECT nn_j, avg(CAST(nn_element AS FLOAT)) AS mean FROM (
    SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
      SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" WHERE place <= 1) AS nn_rows
      CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
        REPLACE(CAST('' AS NVARCHAR(MAX)) +
          (CAST('[' AS VARCHAR(MAX)) +
            "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
            "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
            "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
            "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
          "dbo".nn_calendar("dbo".nn_seconds(c4)) +
          "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
    ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_input) AS e
  ) AS cells
  GROUP BY nn_j
) AS means
WHERE version = 1 AND j = nn_j;
GO
SELECT count(*) AS n FROM (SELECT * FROM "dbo".nn_version_label WHERE version = 1) AS counted
GO
SELECT column_name AS "column", kind AS used_as, count(j) AS inputs, reason
FROM "dbo".nn_version_feature AS f
LEFT JOIN "dbo".nn_version_input AS i ON i.version = f.version AND i.feature = f.feature
WHERE f.version = 1
GROUP BY f.feature, column_name, kind, reason
ORDER BY f.feature
GO
SELECT count(*) AS n FROM (SELECT split FROM "#nn_scratch" AS examples WHERE split = 'train') AS counted
GO
INSERT INTO "dbo"."nn_version" (version, target_type, task, positive, target_column, model, origin, loss, created_at, steps, optimizer, lr, schedule, weight_decay, batch, epochs, seed, shuffle, examples, prior_steps, prior_epochs) VALUES (1, N'varchar', N'classify', N'Yes', N'churned', N'churn', 1, N'cross_entropy', SYSDATETIMEOFFSET(), 1, N'adam', 1, N'warm', 1, 1, 1, 1, CAST(1 AS BIT), 1, 1, 1)
GO
INSERT INTO "dbo"."nn_version_layer" (version, units, inputs, layer, kind) VALUES (1, 1, 1, 1, N'dense_relu')
GO
INSERT INTO "dbo"."nn_version_layer" (version, units, inputs, layer, kind) VALUES (1, 1, 1, 1, N'dense')
GO
INSERT INTO "dbo".nn_name (model) SELECT N'churn' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'churn')
GO
-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i.n, j.n,
       CASE WHEN deviation = 1 THEN mean ELSE deviation * SQRT(-1 * LOG(radius.draw)) * COS(1 * PI() * angle.draw) END
FROM "dbo".nn_version_parameter
JOIN "dbo".nn_series AS i ON i.n < height
JOIN "dbo".nn_series AS j ON j.n < width
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i.n, ':', j.n, ':radius')) AS radius
CROSS APPLY "dbo".nn_draw(1, CONCAT(tensor, ':', i.n, ':', j.n, ':angle')) AS angle
WHERE version = 1;
GO
UPDATE "dbo".nn_version SET only_if_better = CAST(1 AS BIT), split_by = NULL, step_limit = 1, test_source = NULL, source = N'"dbo"."customers"', validation = NULL WHERE version = 1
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
    SELECT split, input, targets, ordinal, pos,
           CASE WHEN ordinal IS NULL THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      -- The target is NULL where training never saw the label.
      SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(CAST(known.id AS REAL)) + ']') AS targets
      FROM (
        SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" AS records) AS nn_rows
        CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
          REPLACE(CAST('' AS NVARCHAR(MAX)) +
            (CAST('[' AS VARCHAR(MAX)) +
              "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
              "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
              "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
              "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
            "dbo".nn_calendar("dbo".nn_seconds(c4)) +
            "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
      ) AS records
      LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS examples
  ) AS dealt
) AS placed;
GO
DROP TABLE "#nn_scratch"
GO
SELECT * FROM "dbo".nn_version WHERE version = 1
GO
DECLARE @mean_loss FLOAT, @diverged_at BIGINT;
EXEC "dbo".nn_steps 1, 1, NULL, @mean_loss OUTPUT, @diverged_at OUTPUT;
SELECT @mean_loss AS mean_loss, @diverged_at AS diverged_at
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  SELECT input, targets FROM #staged WHERE split = N'validation'
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, NULL, @examples);
GO
UPDATE "dbo".nn_version_epoch SET validation_loss = score.loss, validation_accuracy = score.accuracy
FROM (
  SELECT count(*) AS examples, avg(loss) AS loss,
         CASE WHEN (SELECT task FROM "dbo".nn_version WHERE version = 1) <> 'regress'
              THEN avg(CAST(CASE WHEN best = target THEN 1 ELSE 1 END AS FLOAT)) END AS accuracy
  FROM (
    SELECT * FROM "#nn_scratch"
  ) AS scored
) AS score
WHERE version = 1 AND epoch = 1
GO
SELECT * FROM "dbo".nn_version_epoch WHERE version = 1 AND epoch = 1
GO
-- Makes the checkpoint the weights that the version will be published with.
DELETE FROM "dbo".nn_version_tensor WHERE version = 1;
INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = 1;
UPDATE "dbo".nn_version SET kept_epoch = 1 WHERE version = 1;
GO
SELECT * FROM "dbo".nn_version_layer WHERE version = 1 ORDER BY layer
GO
-- Its weights are those that were set aside, or else the checkpoint's.
INSERT INTO "dbo".nn_version_tensor
SELECT * FROM "dbo".nn_checkpoint
WHERE version = 1 AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_tensor WHERE version = 1);

DELETE FROM "dbo".nn_checkpoint WHERE version = 1;

UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'churn';
GO
SELECT count(*) AS n FROM (SELECT * FROM "dbo".nn_held_out WHERE version = 1) AS counted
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
SELECT * INTO "#nn_scratch" FROM (
  SELECT CAST(row_number() OVER (ORDER BY (SELECT NULL)) AS NVARCHAR(MAX)) AS [key], CAST(1 AS BIGINT) AS ordinal, CAST(N'test' AS NVARCHAR(MAX)) AS split, CASE WHEN CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) END AS label, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS answer, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, "worth" AS c10
  FROM "dbo"."customers" AS source
) AS given
GO
SELECT count(*) AS n FROM (SELECT 1 AS one FROM (SELECT * FROM "#nn_scratch" AS records
WHERE label IS NOT NULL) AS source) AS counted
GO
SELECT * FROM "dbo".nn_version_label WHERE version = 1 ORDER BY id
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  -- The target is NULL where training never saw the label.
  SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(CAST(known.id AS REAL)) + ']') AS targets
  FROM (
    SELECT nn_rows.*, nn_input FROM (SELECT * FROM (SELECT * FROM "#nn_scratch" AS records
    WHERE label IS NOT NULL) AS records) AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
      REPLACE(CAST('' AS NVARCHAR(MAX)) +
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
          "dbo".nn_numeral(CAST(c10 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
        "dbo".nn_calendar("dbo".nn_seconds(c4)) +
        "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
  ) AS records
  LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, 1, @examples);
GO
WITH
  scored AS (
    SELECT * FROM "#nn_scratch"
  ),
  labels AS (SELECT * FROM "dbo".nn_version_label WHERE version = 1),
  pairs AS (
    SELECT target, best, CAST(count(*) AS FLOAT) AS n, sum(CAST(loss AS FLOAT)) AS loss FROM scored GROUP BY target, best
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
  -- Each positive row beats the negative rows that score lower, and half of those that tie. They are
  -- counted within bands of scores and then between them, so that no one machine must sort them all.
  levels AS (
    SELECT score, floor(1 * score) AS band, CAST(count(CASE WHEN target = 1 THEN 1 END) AS FLOAT) AS yes,
           CAST(count(CASE WHEN target <> 1 THEN 1 END) AS FLOAT) AS no
    FROM scored GROUP BY score
  ),
  bands AS (
    SELECT band, sum(yes) AS yes, sum(no) AS no, sum(yes * (below - no / 1)) AS wins
    FROM (SELECT *, sum(no) OVER (PARTITION BY band ORDER BY score) AS below FROM levels) AS within_bands
    GROUP BY band
  ),
  wins AS (
    SELECT sum(wins + yes * (below - no)) AS wins FROM (SELECT *, sum(no) OVER (ORDER BY band) AS below FROM bands) AS between_bands
  ),
  of_task AS (
    SELECT m.*
    FROM totals CROSS JOIN wins CROSS APPLY (VALUES
      (1, 'unseen_labels', nullif(1 - n, 1)),
      (1, 'accuracy', right_ones / n),
      (1, 'auc', wins / nullif(positives * (n - positives), 1)),
      (1, 'log_loss', loss / n),
      (1, 'precision', hits / claimed),
      (1, 'recall', hits / positives),
      (1, 'baseline_accuracy', commonest / n)
    ) AS m (place, metric, value)
    UNION ALL
    SELECT 1 + actual.id * 1 + predicted.id, concat('confusion: ', actual.label, ' -> ', predicted.label), coalesce(n, 1)
    FROM labels AS actual CROSS JOIN labels AS predicted
    LEFT JOIN pairs ON target = actual.id AND best = predicted.id
    WHERE (SELECT count(*) FROM labels) <= 1
  ),
  metrics (place, metric, value) AS (
    SELECT 1, 'rows', CAST((SELECT count(*) FROM scored) AS FLOAT)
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
  nn_c1 AS "id",
  nn_c2 AS "plan",
  nn_c3 AS "spend",
  nn_c4 AS "joined",
  nn_c5 AS "active",
  nn_c6 AS "taste",
  nn_c7 AS "country",
  nn_c8 AS "note",
  nn_c9 AS "churned",
  nn_c10 AS "worth",
  CAST((SELECT label FROM "dbo".nn_version_label WHERE version = (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AND id = "dbo".nn_best(nn_output)) AS NVARCHAR(MAX)) AS "prediction",
  (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = "dbo".nn_best(nn_output)) AS "probability",
  (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = 1) AS "probability_No",
  (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = 1) AS "probability_Yes"
FROM (
  SELECT nn_rows.*, nn_output FROM (
    SELECT nn_rows.*, nn_input FROM (SELECT 1 AS nn_row, "id" AS nn_c1, "plan" AS nn_c2, "spend" AS nn_c3, "joined" AS nn_c4, "active" AS nn_c5, "taste" AS nn_c6, "country" AS nn_c7, "note" AS nn_c8, "churned" AS nn_c9, "worth" AS nn_c10 FROM "dbo"."customers" AS source) AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_encode((SELECT version FROM "dbo".nn_answering(N'churn', 1)),
      REPLACE(CAST('' AS NVARCHAR(MAX)) +
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(nn_c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_number(CAST(CASE nn_c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
          "dbo".nn_numeral(CAST(nn_c10 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(nn_c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AND feature = 1))) + ']') +
        "dbo".nn_calendar("dbo".nn_seconds(nn_c4)) +
        "dbo".nn_elements(CAST(nn_c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
  ) AS nn_rows
  CROSS JOIN (SELECT (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AS nn_version) AS nn_answering
  CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
      SELECT 1 AS i, product.j AS j, product.value + layer2_bias.value AS value
      FROM (
        SELECT layer1_output.i AS i, layer2_weight.i AS j, SUM(layer1_output.value * layer2_weight.value) AS value
        FROM (
          SELECT 1 AS i, layer1_sum.j AS j, CASE WHEN layer1_sum.value > 1 THEN layer1_sum.value ELSE 1 END AS value
          FROM (
            SELECT 1 AS i, product.j AS j, product.value + layer1_bias.value AS value
            FROM (
              SELECT input.i AS i, layer1_weight.i AS j, SUM(input.value * layer1_weight.value) AS value
              FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_input)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer1_weight ON layer1_weight.j = input.j
              WHERE (input.value <> 1 OR input.j = 1) AND (layer1_weight.value <> 1 OR layer1_weight.j = 1)
              GROUP BY input.i, layer1_weight.i
            ) AS product
            JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer1_bias ON layer1_bias.i = product.j
          ) AS layer1_sum
        ) AS layer1_output JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer2_weight ON layer2_weight.j = layer1_output.j
        WHERE (layer1_output.value <> 1 OR layer1_output.j = 1) AND (layer2_weight.value <> 1 OR layer2_weight.j = 1)
        GROUP BY layer1_output.i, layer2_weight.i
      ) AS product
      JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer2_bias ON layer2_bias.i = product.j
    ) AS cells ORDER BY j FOR XML PATH('')
  )) AS nn_layer2_output) AS nn_layer2_output_step
  CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
      SELECT 1 AS i, shifted.j AS j, EXP(CASE WHEN shifted.value < -1 THEN -1 ELSE shifted.value END) AS value
      FROM (
        SELECT 1 AS i, layer2_output.j AS j, layer2_output.value - top_logit.value AS value
        FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_layer2_output)) AS layer2_output
        CROSS JOIN (
          SELECT layer2_output.i AS i, 1 AS j, MAX(layer2_output.value) AS value FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_layer2_output)) AS layer2_output GROUP BY layer2_output.i
        ) AS top_logit
      ) AS shifted
    ) AS cells ORDER BY j FOR XML PATH('')
  )) AS nn_odds) AS nn_odds_step
  CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
      SELECT 1 AS i, odds.j AS j, odds.value / total_odds.value AS value
      FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_odds)) AS odds
      CROSS JOIN (
        SELECT odds.i AS i, 1 AS j, SUM(odds.value) AS value FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_odds)) AS odds GROUP BY odds.i
      ) AS total_odds
    ) AS cells ORDER BY j FOR XML PATH('')
  )) AS nn_output) AS nn_output_step
) AS scored
GO
DECLARE @comment NVARCHAR(1) = N'Scores of the sqlgrad model "dbo"."churn" on the rows of "dbo"."customers", as definition d41d8cd9-8f00-1-a980-0998ecf8427e', @home NVARCHAR(1), @name NVARCHAR(1);
SELECT @home = SCHEMA_NAME(schema_id), @name = name FROM sys.views WHERE object_id = 1;
IF EXISTS (SELECT 1 FROM sys.extended_properties WHERE class = 1 AND major_id = 1 AND minor_id = 1 AND name = 'MS_Description')
  EXEC sp_dropextendedproperty 'MS_Description', 'SCHEMA', @home, 'VIEW', @name;
EXEC sp_addextendedproperty 'MS_Description', @comment, 'SCHEMA', @home, 'VIEW', @name;
GO
SELECT TOP (1) * FROM (SELECT * FROM "risk") AS first_rows
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT row_number() OVER (ORDER BY "id") AS nn_row, "id" AS nn_c1, "plan" AS nn_c2, "spend" AS nn_c3, "joined" AS nn_c4, "active" AS nn_c5, "taste" AS nn_c6, "country" AS nn_c7, "note" AS nn_c8, "churned" AS nn_c9, "worth" AS nn_c10 FROM "dbo"."customers" AS source
) AS given
GO
SELECT nn_c1 AS "id", prediction, CAST(rank AS BIGINT) AS rank, column_name AS "column", left(CASE column_name WHEN N'spend' THEN
  CAST(CASE WHEN TRY_CAST(nn_c3 AS DECIMAL(1, 1)) = nn_c3 THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(nn_c3 AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), nn_c3, 1) END AS NVARCHAR(MAX))
WHEN N'active' THEN
  CAST(CASE nn_c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX))
WHEN N'worth' THEN
  CAST(CASE WHEN TRY_CAST(nn_c10 AS DECIMAL(1, 1)) = nn_c10 THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(nn_c10 AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), nn_c10, 1) END AS NVARCHAR(MAX))
WHEN N'plan' THEN
  CAST(nn_c2 AS NVARCHAR(MAX))
WHEN N'joined' THEN
  CAST(CONVERT(VARCHAR(1), nn_c4, 1) AS NVARCHAR(MAX))
WHEN N'taste' THEN
  CAST(nn_c6 AS NVARCHAR(MAX)) END, 1) AS value, contribution
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_row ORDER BY abs(contribution) DESC, column_name) AS rank
  FROM (
    SELECT nn_row, nn_prediction AS prediction, f.column_name, 1 * sum(CAST(nn_element AS FLOAT)) AS contribution
    FROM (
      SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
        SELECT nn_row, CAST((SELECT label FROM "dbo".nn_version_label WHERE version = 1 AND id = "dbo".nn_best(nn_output)) AS NVARCHAR(MAX)) AS nn_prediction, nn_shares FROM (
          SELECT nn_row, nn_output, nn_shares FROM (SELECT nn_row, nn_input FROM (
            SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" AS nn_rows) AS nn_rows
            CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
              REPLACE(CAST('' AS NVARCHAR(MAX)) +
                (CAST('[' AS VARCHAR(MAX)) +
                  "dbo".nn_numeral(CAST(nn_c3 AS FLOAT)) + ',' +
                  "dbo".nn_numeral("dbo".nn_number(CAST(CASE nn_c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
                  "dbo".nn_numeral(CAST(nn_c10 AS FLOAT)) + ',' +
                  "dbo".nn_numeral("dbo".nn_category(CAST(nn_c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
                "dbo".nn_calendar("dbo".nn_seconds(nn_c4)) +
                "dbo".nn_elements(CAST(nn_c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
          ) AS encoded) AS nn_rows CROSS APPLY "dbo".nn_attribute(1, nn_input)
        ) AS attributed
      ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_shares) AS e
    ) AS shares
    JOIN "dbo".nn_version_input AS i ON i.version = 1 AND i.j = nn_j
    JOIN "dbo".nn_version_feature AS f ON f.version = 1 AND f.feature = i.feature
    GROUP BY nn_row, nn_prediction, f.column_name
  ) AS contributions
) AS ranked
JOIN "#nn_scratch" AS nn_rows ON nn_rows.nn_row = ranked.nn_row
WHERE rank <= 1
ORDER BY ranked.nn_row, rank
GO
SELECT count(DISTINCT label) AS classes, count(CASE WHEN label <> floor(label) OR abs(CAST(label AS FLOAT)) > 1 THEN 1 END) AS fractions
FROM (SELECT "worth" AS label FROM "dbo"."customers" AS source) AS labels
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT CAST(CASE WHEN TRY_CAST("id" AS DECIMAL(1, 1)) = "id" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("id" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "id", 1) END AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, CAST(N'train' AS NVARCHAR(MAX)) AS split, CASE WHEN abs(CAST("worth" AS FLOAT)) < 1 THEN CAST("worth" AS FLOAT) END AS label, CAST(NULL AS NVARCHAR(MAX)) AS answer, "id" AS c1, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("country" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c7, CAST("note" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c8, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9, "joined" AS recency
  FROM "dbo"."customers" AS source
) AS given
GO
-- Rows of the same moment stay together, and the earliest always train.
UPDATE "#nn_scratch" SET split = 'validation'
WHERE recency > (SELECT min(recency) FROM "#nn_scratch")
  AND recency >= (SELECT recency FROM (SELECT recency, row_number() OVER (ORDER BY recency DESC) AS back FROM "#nn_scratch") AS latest
                  WHERE back = 1);
GO
SELECT avg(label) AS center, STDEVP(label) AS scale FROM "#nn_scratch" WHERE split = 'train'
GO
SELECT * INTO "#nn_scratch" FROM (
  -- A sample, a cell to a row: as a number and, unless its column holds numbers, as text.
  SELECT place, label, feature, part, t,
         CASE WHEN abs(x) <= 1 THEN x WHEN abs(x) <= 1 THEN sign(x) * 1 END AS x
  FROM (
    SELECT * FROM "#nn_scratch" CROSS APPLY (VALUES
      (1, 1, CAST(c1 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, "dbo".nn_number(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, CAST(c3 AS FLOAT), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, (SELECT value FROM "dbo".nn_cells("dbo".nn_calendar("dbo".nn_seconds(c4))) WHERE j = 1), CAST(NULL AS NVARCHAR(MAX))),
      (1, 1, "dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, "dbo".nn_number(CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, "dbo".nn_number(CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c8 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END),
      (1, 1, "dbo".nn_number(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2), CASE WHEN CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) THEN CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 END)
    ) AS tuples (feature, part, x, t)
  ) AS cells
) AS given
GO
WITH
  counted AS (
    SELECT feature, x, min(t) AS t, count(*) AS n FROM "#nn_scratch"
    WHERE part = 1 AND (x IS NOT NULL OR t IS NOT NULL)
    GROUP BY feature, x, t COLLATE Latin1_General_BIN2 + NCHAR(1)
  ),
  -- In the order of a column that gives the target away, neighbours have nearly the same target.
  neighbours AS (
    SELECT feature, label, lag(label) OVER (PARTITION BY feature ORDER BY x, t COLLATE Latin1_General_BIN2 + NCHAR(1), place) AS beside,
           lag(label) OVER (PARTITION BY feature ORDER BY place) AS anywhere
    FROM "#nn_scratch" WHERE part = 1 AND place <= 1
  ),
  leaks AS (
    SELECT feature, CASE WHEN 1 * sum((label - beside) * (label - beside)) < sum((label - anywhere) * (label - anywhere)) THEN 1 ELSE 1 END AS leaks FROM neighbours GROUP BY feature
  )
SELECT leaks.feature, leaks, count(n) AS distinct_values, coalesce(sum(n), 1) AS known,
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 1 END) AS numbers,
       sum(CASE WHEN x IS NULL AND lower(t) IN ('na', 'n/a', 'nan', 'null', '?', '-') THEN n ELSE 1 END) AS marks,
       count(CASE WHEN left(t, 1) IN ('1', '1', '1', '1', '1', '1', '1', '1', '1', '1') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions,
       coalesce(max(x) - min(x), 1) AS span,
       coalesce(avg(CAST(LEN(t) - LEN(replace(t, ' ', '')) AS FLOAT)), 1) + 1 AS words
FROM leaks LEFT JOIN counted ON counted.feature = leaks.feature
GROUP BY leaks.feature, leaks
GO
INSERT INTO "dbo".nn_version_feature VALUES
(1, 1, N'spend', N'number', N'binned by quantile; 1% missing, flagged', 1, 1, NULL),
(1, 1, N'active', N'number', N'two values', 1, 1, NULL),
(1, 1, N'plan', N'category', N'1 values, the rare ones pooled', 1, 1, NULL),
(1, 1, N'churned', N'category', N'1 values, the rare ones pooled', 1, 1, NULL),
(1, 1, N'joined', N'moment', N'trend, season, weekday and time of day', 1, 1, NULL),
(1, 1, N'taste', N'vector', N'divided by its largest absolute value', 1, 1, NULL),
(1, 1, N'id', N'unused', N'identifier', 1, 1, NULL),
(1, 1, N'country', N'unused', N'constant', 1, 1, NULL),
(1, 1, N'note', N'unused', N'free text', 1, 1, NULL)
GO
UPDATE "dbo".nn_version_input SET typical = means.mean
FROM (
  SELECT nn_j, avg(CAST(nn_element AS FLOAT)) AS mean FROM (
    SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
      SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" WHERE place <= 1) AS nn_rows
      CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
        REPLACE(CAST('' AS NVARCHAR(MAX)) +
          (CAST('[' AS VARCHAR(MAX)) +
            "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
            "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
            "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ',' +
            "dbo".nn_numeral("dbo".nn_category(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
          "dbo".nn_calendar("dbo".nn_seconds(c4)) +
          "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
    ) AS arrays CROSS APPLY "dbo".nn_members(arrays.nn_input) AS e
  ) AS cells
  GROUP BY nn_j
) AS means
WHERE version = 1 AND j = nn_j;
GO
INSERT INTO "dbo"."nn_version" (version, target_type, target_scale, task, target_column, target_center, model, origin, loss, created_at, steps, optimizer, lr, schedule, weight_decay, batch, epochs, seed, shuffle, examples, prior_steps, prior_epochs) VALUES (1, N'float8', 1, N'regress', N'worth', 1, N'churn', 1, N'squared_error', SYSDATETIMEOFFSET(), 1, N'adam', 1, N'warm', 1, 1, 1, 1, CAST(1 AS BIT), 1, 1, 1)
GO
UPDATE "dbo".nn_version SET only_if_better = CAST(1 AS BIT), split_by = N'joined', step_limit = 1, test_source = NULL, source = N'"dbo"."customers"', validation = NULL WHERE version = 1
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, ordinal, pos,
           CASE WHEN ordinal IS NULL THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      -- The target is NULL where training never saw the label.
      SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(CAST((records.label - 1) / 1 AS REAL)) + ']') AS targets
      FROM (
        SELECT nn_rows.*, nn_input FROM (SELECT * FROM "#nn_scratch" AS records) AS nn_rows
        CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
          REPLACE(CAST('' AS NVARCHAR(MAX)) +
            (CAST('[' AS VARCHAR(MAX)) +
              "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
              "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
              "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ',' +
              "dbo".nn_numeral("dbo".nn_category(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
            "dbo".nn_calendar("dbo".nn_seconds(c4)) +
            "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
      ) AS records
      LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS examples
  ) AS dealt
) AS placed;
GO
SELECT COLUMN_NAME AS name FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = N'dbo' AND TABLE_NAME = N'risk' ORDER BY ORDINAL_POSITION
GO
DROP VIEW IF EXISTS "dbo"."risk";

GO

CREATE VIEW "dbo"."risk" AS
SELECT
  nn_c1 AS "id",
  nn_c2 AS "plan",
  nn_c3 AS "spend",
  nn_c4 AS "joined",
  nn_c5 AS "active",
  nn_c6 AS "taste",
  nn_c7 AS "country",
  nn_c8 AS "note",
  nn_c9 AS "churned",
  nn_c10 AS "worth",
  1 + 1 * CAST((SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = 1) AS FLOAT) AS "prediction"
FROM (
  SELECT nn_rows.*, nn_output FROM (
    SELECT nn_rows.*, nn_input FROM (SELECT 1 AS nn_row, "id" AS nn_c1, "plan" AS nn_c2, "spend" AS nn_c3, "joined" AS nn_c4, "active" AS nn_c5, "taste" AS nn_c6, "country" AS nn_c7, "note" AS nn_c8, "churned" AS nn_c9, "worth" AS nn_c10 FROM "dbo"."customers" AS source) AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_encode((SELECT version FROM "dbo".nn_answering(N'churn', 1)),
      REPLACE(CAST('' AS NVARCHAR(MAX)) +
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(nn_c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_number(CAST(CASE nn_c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(nn_c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AND feature = 1))) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(nn_c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AND feature = 1))) + ']') +
        "dbo".nn_calendar("dbo".nn_seconds(nn_c4)) +
        "dbo".nn_elements(CAST(nn_c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
  ) AS nn_rows
  CROSS JOIN (SELECT (SELECT version FROM "dbo".nn_answering(N'churn', 1)) AS nn_version) AS nn_answering
  CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
      SELECT 1 AS i, product.j AS j, product.value + layer2_bias.value AS value
      FROM (
        SELECT layer1_output.i AS i, layer2_weight.i AS j, SUM(layer1_output.value * layer2_weight.value) AS value
        FROM (
          SELECT 1 AS i, layer1_sum.j AS j, CASE WHEN layer1_sum.value > 1 THEN layer1_sum.value ELSE 1 END AS value
          FROM (
            SELECT 1 AS i, product.j AS j, product.value + layer1_bias.value AS value
            FROM (
              SELECT input.i AS i, layer1_weight.i AS j, SUM(input.value * layer1_weight.value) AS value
              FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_input)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer1_weight ON layer1_weight.j = input.j
              WHERE (input.value <> 1 OR input.j = 1) AND (layer1_weight.value <> 1 OR layer1_weight.j = 1)
              GROUP BY input.i, layer1_weight.i
            ) AS product
            JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer1_bias ON layer1_bias.i = product.j
          ) AS layer1_sum
        ) AS layer1_output JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer2_weight ON layer2_weight.j = layer1_output.j
        WHERE (layer1_output.value <> 1 OR layer1_output.j = 1) AND (layer2_weight.value <> 1 OR layer2_weight.j = 1)
        GROUP BY layer1_output.i, layer2_weight.i
      ) AS product
      JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer2_bias ON layer2_bias.i = product.j
    ) AS cells ORDER BY j FOR XML PATH('')
  )) AS nn_output) AS nn_output_step
) AS scored
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'risk' AND schema_id IN (SCHEMA_ID(N'dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT TOP (1) * FROM (SELECT * FROM "dbo"."risk") AS first_rows
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT CAST(row_number() OVER (ORDER BY (SELECT NULL)) AS NVARCHAR(MAX)) AS [key], CAST(1 AS BIGINT) AS ordinal, CAST(N'test' AS NVARCHAR(MAX)) AS split, CASE WHEN abs(CAST("worth" AS FLOAT)) < 1 THEN CAST("worth" AS FLOAT) END AS label, CAST(NULL AS NVARCHAR(MAX)) AS answer, CAST("plan" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c2, "spend" AS c3, "joined" AS c4, "active" AS c5, CAST("taste" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c6, CAST("churned" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS c9
  FROM "dbo"."customers" AS source
) AS given
GO
DECLARE @examples "dbo".nn_examples;
INSERT INTO @examples
SELECT row_number() OVER (ORDER BY (SELECT NULL)) - 1, input, JSON_VALUE(targets, '$[1]') FROM (
  -- The target is NULL where training never saw the label.
  SELECT [key], ordinal, split, 1 AS pos, nn_input AS input, ('[' + "dbo".nn_numeral(CAST((records.label - 1) / 1 AS REAL)) + ']') AS targets
  FROM (
    SELECT nn_rows.*, nn_input FROM (SELECT * FROM (SELECT * FROM "#nn_scratch" AS records
    WHERE label IS NOT NULL) AS records) AS nn_rows
    CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
      REPLACE(CAST('' AS NVARCHAR(MAX)) +
        (CAST('[' AS VARCHAR(MAX)) +
          "dbo".nn_numeral(CAST(c3 AS FLOAT)) + ',' +
          "dbo".nn_numeral("dbo".nn_number(CAST(CASE c5 WHEN 1 THEN 'true' WHEN 1 THEN 'false' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2)) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(c2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ',' +
          "dbo".nn_numeral("dbo".nn_category(CAST(c9 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, (SELECT categories FROM "dbo".nn_version_feature WHERE version = 1 AND feature = 1))) + ']') +
        "dbo".nn_calendar("dbo".nn_seconds(c4)) +
        "dbo".nn_elements(CAST(c6 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1), '][', ',')) AS nn_input) AS nn_encoded
  ) AS records
  LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
) AS examples
WHERE targets <> '[null]';
SELECT * INTO "#nn_scratch" FROM "dbo".nn_scores(1, 1, NULL, @examples);
GO
WITH
  scored AS (
    SELECT * FROM "#nn_scratch"
  ),
  of_task AS (
    SELECT m.*
    FROM (
      SELECT avg(miss * miss) AS squared, avg(abs(miss)) AS absolute, VARP(y) AS variance, avg(y * y) AS guessed
      FROM (SELECT CAST(target AS FLOAT) AS y, score - CAST(target AS FLOAT) AS miss FROM scored) AS misses
    ) AS totals
    CROSS APPLY (VALUES
      (1, 'rmse', 1 * sqrt(squared)),
      (1, 'mae', 1 * absolute),
      (1, 'r2', 1 - squared / nullif(variance, 1)),
      (1, 'baseline_rmse', 1 * sqrt(guessed))
    ) AS m (place, metric, value)
  ),
  metrics (place, metric, value) AS (
    SELECT 1, 'rows', CAST((SELECT count(*) FROM scored) AS FLOAT)
    UNION ALL SELECT 1, 'skipped_rows', nullif(1, 1)
    UNION ALL SELECT * FROM of_task
  )
SELECT metric, value FROM metrics WHERE value IS NOT NULL ORDER BY place, metric COLLATE Latin1_General_BIN2 + NCHAR(1)
GO
DECLARE @model NVARCHAR(MAX) = N'awkward';
EXEC "dbo".nn_lease @model, 1
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_name WHERE model = N'awkward')
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name)
GO
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'awkward'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_name WHERE model = N'awkward' AND version IS NULL;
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
FROM (SELECT TOP (1) CAST("v" AS NVARCHAR(MAX)) AS content FROM "dbo"."awkward" WHERE "v" IS NOT NULL) AS sample
GO
SELECT count(DISTINCT label) AS classes, count(CASE WHEN label <> floor(label) OR abs(CAST(label AS FLOAT)) > 1 THEN 1 END) AS fractions
FROM (SELECT "y" AS label FROM "dbo"."awkward" AS source) AS labels
GO
SELECT TOP (1) * FROM (SELECT "dbo".nn_width(CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2) AS width FROM "dbo"."awkward" AS source WHERE "v" IS NOT NULL) AS first_rows
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT concat(CAST(CONVERT(VARCHAR(1), "a_datetime", 1) AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_float" AS DECIMAL(1, 1)) = "a_float" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_float" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_float", 1) END AS NVARCHAR(MAX)), ':', CAST(CASE WHEN TRY_CAST("a_money" AS DECIMAL(1, 1)) = "a_money" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("a_money" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "a_money", 1) END AS NVARCHAR(MAX)), ':', CAST("dbo".nn_hex_text(CAST("a_binary" AS VARBINARY(MAX))) AS NVARCHAR(MAX))) AS [key], CAST(NULL AS BIGINT) AS ordinal, CAST(N'train' AS NVARCHAR(MAX)) AS split, CAST("v" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS content, CASE WHEN lower(CAST(CASE WHEN TRY_CAST("y" AS DECIMAL(1, 1)) = "y" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("y" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "y", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2) <> 'nan' THEN "y" END AS label, CAST(CASE WHEN TRY_CAST("y" AS DECIMAL(1, 1)) = "y" THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST("y" AS DECIMAL(1, 1)) AS VARCHAR(1)), '1', ' ')), ' ', '1'), '.', ' ')), ' ', '.') ELSE CONVERT(VARCHAR(1), "y", 1) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS answer
  FROM "dbo"."awkward" AS source
) AS given
GO
SELECT count(*) AS n FROM (SELECT 1 AS one FROM "dbo"."awkward" AS source) AS counted
GO
-- The width of the vectors and the largest absolute value that training sees, or what is wrong.
SELECT CASE WHEN missing > 1 THEN "dbo".nn_fail(concat(N'column "v" of awkward', ' is NULL in ', missing, ' of its rows'))
            WHEN shortest <> longest THEN "dbo".nn_fail(
              concat(N'column "v" of awkward', ' holds vectors of unequal length, from ', shortest, ' to ', longest))
            WHEN longest = 1 THEN "dbo".nn_fail(concat(N'column "v" of awkward', ' holds only empty vectors'))
            WHEN longest <> coalesce(NULL, longest) THEN "dbo".nn_fail(
              concat(N'column "v" of awkward', ' holds vectors of length ', longest, ', and the model takes ', NULL))
            WHEN unsound > 1 THEN "dbo".nn_fail(
              concat(N'column "v" of awkward', ' holds a NULL, NaN or infinite element in ', unsound, ' of its rows'))
       END AS fault,
       longest AS width, coalesce(nullif(largest, 1), 1) AS scale
FROM (
  SELECT count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
         count(CASE WHEN magnitude > 1 THEN 1 END) AS unsound,
         max(CASE WHEN split = 'train' THEN magnitude END) AS largest
  FROM (
    SELECT split, "dbo".nn_width(content) AS width,
           "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN bound ELSE 1 END) AS magnitude
    FROM "#nn_scratch" AS records, (
      -- It is quicker to see that a vector lies within a bound than to find its largest element.
      SELECT coalesce(max(CASE WHEN magnitude <= 1 THEN magnitude END), 1) AS bound
      FROM (SELECT "dbo".nn_magnitude(content, 1) AS magnitude FROM (SELECT TOP (1) * FROM (SELECT content FROM "#nn_scratch" AS records WHERE split = 'train') AS first_rows) AS sample) AS magnitudes
    ) AS sampled
    
  ) AS measured
) AS totals
GO
INSERT INTO "dbo".nn_version_feature VALUES
(1, 1, N'v', N'vector', N'divided by its largest absolute value', 1, 1, NULL)
GO
INSERT INTO "dbo"."nn_version" (version, target_type, input_column, task, positive, target_column, input_scale, model, origin, loss, created_at, steps, optimizer, lr, schedule, weight_decay, batch, epochs, seed, shuffle, examples, prior_steps, prior_epochs) VALUES (1, N'bigint', N'v', N'classify', N'1', N'y', 1, N'awkward', 1, N'cross_entropy', SYSDATETIMEOFFSET(), 1, N'momentum', 1, N'warm', 1, 1, 1, 1, CAST(1 AS BIT), 1, 1, 1)
GO
INSERT INTO "dbo".nn_name (model) SELECT N'awkward' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'awkward')
GO
UPDATE "dbo".nn_version SET only_if_better = CAST(1 AS BIT), split_by = NULL, step_limit = 1, test_source = NULL, source = N'"dbo"."awkward"', validation = NULL WHERE version = 1
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, ordinal, pos,
           CASE WHEN ordinal IS NULL THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      -- The target is NULL where training never saw the label.
      SELECT [key], ordinal, split, 1 AS pos, "dbo".nn_scale("dbo".nn_sound(content, 1), 1) AS input, ('[' + "dbo".nn_numeral(CAST(known.id AS REAL)) + ']') AS targets
      FROM "#nn_scratch" AS records
      LEFT JOIN "dbo".nn_version_label AS known ON known.version = 1 AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
    ) AS examples
  ) AS dealt
) AS placed;
GO
-- Makes the checkpoint the weights that the version will be published with.
DELETE FROM "dbo".nn_version_tensor WHERE version = 1;
INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = 1;
UPDATE "dbo".nn_version SET kept_epoch = NULL WHERE version = 1;
GO
-- Its weights are those that were set aside, or else the checkpoint's.
INSERT INTO "dbo".nn_version_tensor
SELECT * FROM "dbo".nn_checkpoint
WHERE version = 1 AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_tensor WHERE version = 1);

DELETE FROM "dbo".nn_checkpoint WHERE version = 1;

UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'awkward';
GO
SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(1)) AS home, CAST(name AS NVARCHAR(1)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = N'scores' AND schema_id IN (SCHEMA_ID(), SCHEMA_ID('dbo'))
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 1 ELSE 1 END
GO
SELECT * INTO "scores" FROM (
  SELECT
    nn_c1 AS "a_datetime",
    nn_c2 AS "a_float",
    nn_c3 AS "a_money",
    nn_c4 AS "a_binary",
    nn_c5 AS "a_rowversion",
    nn_c6 AS "counter",
    nn_c7 AS "v",
    nn_c8 AS "y",
    nn_c9 AS "doubled",
    CAST((SELECT label FROM "dbo".nn_version_label WHERE version = 1 AND id = "dbo".nn_best(nn_output)) AS BIGINT) AS "prediction",
    (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = "dbo".nn_best(nn_output)) AS "probability",
    (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = 1) AS "probability_0",
    (SELECT value FROM "dbo".nn_cells(nn_output) WHERE j = 1) AS "probability_1"
  FROM (
    SELECT nn_rows.*, nn_output FROM (
      SELECT nn_rows.*, nn_input FROM (SELECT 1 AS nn_row, "a_datetime" AS nn_c1, "a_float" AS nn_c2, "a_money" AS nn_c3, "a_binary" AS nn_c4, CAST("a_rowversion" AS BINARY(1)) AS nn_c5, "counter" AS nn_c6, "v" AS nn_c7, "y" AS nn_c8, "doubled" AS nn_c9 FROM "dbo"."awkward" AS source) AS nn_rows
      CROSS APPLY (SELECT TOP (1) "dbo".nn_encode(1,
        "dbo".nn_elements(CAST(nn_c7 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, 1)) AS nn_input) AS nn_encoded
    ) AS nn_rows
    CROSS JOIN (SELECT 1 AS nn_version) AS nn_answering
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 1 AS i, product.j AS j, product.value + layer2_bias.value AS value
        FROM (
          SELECT layer1_output.i AS i, layer2_weight.i AS j, SUM(layer1_output.value * layer2_weight.value) AS value
          FROM (
            SELECT 1 AS i, layer1_sum.j AS j, CASE WHEN layer1_sum.value > 1 THEN layer1_sum.value ELSE 1 END AS value
            FROM (
              SELECT 1 AS i, product.j AS j, product.value + layer1_bias.value AS value
              FROM (
                SELECT input.i AS i, layer1_weight.i AS j, SUM(input.value * layer1_weight.value) AS value
                FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_input)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer1_weight ON layer1_weight.j = input.j
                WHERE (input.value <> 1 OR input.j = 1) AND (layer1_weight.value <> 1 OR layer1_weight.j = 1)
                GROUP BY input.i, layer1_weight.i
              ) AS product
              JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer1_bias ON layer1_bias.i = product.j
            ) AS layer1_sum
          ) AS layer1_output JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'weight') AS layer2_weight ON layer2_weight.j = layer1_output.j
          WHERE (layer1_output.value <> 1 OR layer1_output.j = 1) AND (layer2_weight.value <> 1 OR layer2_weight.j = 1)
          GROUP BY layer1_output.i, layer2_weight.i
        ) AS product
        JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = nn_version AND layer = 1 AND parameter = N'bias') AS layer2_bias ON layer2_bias.i = product.j
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_layer2_output) AS nn_layer2_output_step
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 1 AS i, shifted.j AS j, EXP(CASE WHEN shifted.value < -1 THEN -1 ELSE shifted.value END) AS value
        FROM (
          SELECT 1 AS i, layer2_output.j AS j, layer2_output.value - top_logit.value AS value
          FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_layer2_output)) AS layer2_output
          CROSS JOIN (
            SELECT layer2_output.i AS i, 1 AS j, MAX(layer2_output.value) AS value FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_layer2_output)) AS layer2_output GROUP BY layer2_output.i
          ) AS top_logit
        ) AS shifted
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_odds) AS nn_odds_step
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 1 AS i, odds.j AS j, odds.value / total_odds.value AS value
        FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_odds)) AS odds
        CROSS JOIN (
          SELECT odds.i AS i, 1 AS j, SUM(odds.value) AS value FROM (SELECT 1 AS i, j, value FROM "dbo".nn_cells(nn_odds)) AS odds GROUP BY odds.i
        ) AS total_odds
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_output) AS nn_output_step
  ) AS scored
) AS given
GO
DECLARE @model NVARCHAR(MAX) = N'm';
EXEC "dbo".nn_lease @model, 1
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_name WHERE model = N'm')
GO
SELECT * FROM "dbo".nn_version WHERE version IN (SELECT version FROM "dbo".nn_version WHERE model = N'm'
EXCEPT SELECT version FROM "dbo".nn_name
EXCEPT SELECT previous FROM "dbo".nn_name)
GO
DELETE FROM "dbo".nn_version_epoch WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_tensor WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_input WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_feature WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_shape WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_label WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version_layer WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_checkpoint WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_held_out WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_version WHERE version IN (
  SELECT version FROM "dbo".nn_version WHERE model = N'm'
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name);
DELETE FROM "dbo".nn_name WHERE model = N'm' AND version IS NULL;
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
FROM (SELECT TOP (1) CAST("body" AS NVARCHAR(MAX)) AS content FROM "dbo"."m" WHERE "body" IS NOT NULL) AS sample
GO
SELECT COUNT(*) AS texts, COUNT(CASE WHEN CHARINDEX('|' + word + '|', '|' + N'select|with|insert|update|delete|create|alter|drop|grant|begin|set|declare|exec|call' + '|') > 1 OR t LIKE '%--%' OR t LIKE '%/*%' THEN 1 END) AS statements
FROM (SELECT TOP (1) * FROM (SELECT lower(CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2) AS t FROM "dbo"."m" AS source) AS first_rows) AS sample
CROSS APPLY (SELECT SUBSTRING(t, PATINDEX('%[a-z]%', t + 'a'), 1) + ' ' AS start) AS starts
CROSS APPLY (SELECT LEFT(start, PATINDEX('%[^a-z]%', start) - 1) AS word) AS words
GO
SELECT * INTO "#nn_scratch" FROM (
  -- One statement of each shape, so that repeats neither slow training nor drown the rest.
  SELECT min(nn_first) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
  FROM (
    SELECT min(n) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
    FROM (SELECT row_number() OVER (ORDER BY CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 + NCHAR(1)) AS n, CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS nn_text, 1 AS nn_recency FROM "dbo"."m" AS source) AS numbered
    GROUP BY nn_text COLLATE Latin1_General_BIN2 + NCHAR(1)
  ) AS texts
  -- A function's text has the database's collation, which may ignore case and accents.
  GROUP BY "dbo".nn_tokens(nn_text, 'sql') COLLATE Latin1_General_BIN2
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT CAST(nn_first AS NVARCHAR(MAX)) AS [key], CAST(NULL AS BIGINT) AS ordinal, CAST(N'train' AS NVARCHAR(MAX)) AS split, "dbo".nn_tokens(CAST(nn_text AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2, N'sql') AS content
  FROM "#nn_scratch" AS source
) AS given
GO
SELECT * INTO "#nn_scratch" FROM (
  SELECT * FROM "#nn_scratch" AS records
  WHERE "dbo".nn_width(content) > 1
) AS given
GO
SELECT sum("dbo".nn_width(content)) AS tokens FROM "#nn_scratch"
GO
-- Ids 1, 1 and 1 are the start, the end and the unknown token. The rest follow in binary order.
WITH
  documents AS (SELECT content FROM "#nn_scratch" WHERE split = 'train'),
  counts AS (
    SELECT min(nn_element) AS token, count(*) AS freq FROM (
      SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
        SELECT content FROM documents
      ) AS arrays CROSS APPLY "dbo".nn_members(arrays.content) AS e
    ) AS tokens
    GROUP BY nn_element COLLATE Latin1_General_BIN2 + NCHAR(1)
  ),
  ranked AS (SELECT token, freq, 1 + row_number() OVER (ORDER BY freq DESC, token COLLATE Latin1_General_BIN2 + NCHAR(1)) AS place FROM counts)
INSERT INTO "dbo".nn_version_label
SELECT 1, 1, '<s>', count(*) FROM documents
UNION ALL
SELECT 1, 1, '</s>', count(*) FROM documents
UNION ALL
SELECT 1, 1, '<unk>', coalesce(sum(freq), 1) FROM ranked WHERE freq < 1 OR place > 1
UNION ALL
SELECT 1, 1 + row_number() OVER (ORDER BY token COLLATE Latin1_General_BIN2 + NCHAR(1)), token, freq FROM ranked WHERE freq >= 1 AND place <= 1;
GO
INSERT INTO "dbo".nn_version_shape
SELECT 1, "dbo".nn_shape(content) FROM "#nn_scratch"
EXCEPT SELECT version, shape FROM "dbo".nn_version_shape WHERE version = 1;

DELETE FROM "dbo".nn_held_out WHERE version = 1;
INSERT INTO "dbo".nn_held_out
SELECT 1, shape, content
FROM (SELECT DISTINCT "dbo".nn_shape(content) AS shape, content FROM "#nn_scratch" WHERE split = 'validation' ORDER BY shape OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY) AS held_out;
GO
SELECT count(*) AS n FROM (SELECT split FROM (SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
FROM "#nn_scratch" AS records CROSS APPLY "dbo".nn_windows(1, content)) AS examples WHERE split = 'train') AS counted
GO
INSERT INTO "dbo"."nn_version" (version, min_count, tokenizer, task, input_column, model, origin, loss, created_at, steps, optimizer, lr, schedule, weight_decay, batch, epochs, seed, shuffle, examples, prior_steps, prior_epochs) VALUES (1, 1, N'sql', N'language', N'body', N'm', 1, N'cross_entropy', SYSDATETIMEOFFSET(), 1, N'adam', 1, N'warm', 1, 1, 1, 1, CAST(1 AS BIT), 1, 1, 1)
GO
INSERT INTO "dbo"."nn_version_layer" (version, units, inputs, tokens, layer, kind) VALUES (1, 1, 1, 1, 1, N'embedding')
GO
INSERT INTO "dbo".nn_name (model) SELECT N'm' WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = N'm')
GO
UPDATE "dbo".nn_version SET only_if_better = CAST(1 AS BIT), split_by = NULL, step_limit = NULL, test_source = NULL, source = N'"dbo"."m"', validation = 1 WHERE version = 1
GO
INSERT INTO #staged
SELECT split, position / 1, position % 1, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
    -- is that many rows, and the ordinal is its number.
    SELECT split, input, targets, ordinal, pos,
           CASE WHEN ordinal IS NULL THEN "dbo".nn_random(1, concat('deal:', [key], ':', pos)) END AS draw,
           CAST(NULL AS INTEGER) AS packed
    FROM (
      SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
      FROM "#nn_scratch" AS records CROSS APPLY "dbo".nn_windows(1, content)
    ) AS examples
  ) AS dealt
) AS placed;
GO
-- Its weights are those that were set aside, or else the checkpoint's.
INSERT INTO "dbo".nn_version_tensor
SELECT * FROM "dbo".nn_checkpoint
WHERE version = 1 AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_tensor WHERE version = 1);

DELETE FROM "dbo".nn_checkpoint WHERE version = 1;

UPDATE "dbo".nn_name SET previous = version, version = 1 WHERE model = N'm';
GO
UPDATE "dbo".nn_version
SET audit_threshold = coalesce((
  SELECT min(score) FROM (
    SELECT score, row_number() OVER (ORDER BY score) AS place, count(*) OVER () AS texts FROM (
      -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and
      -- more for a text that is mostly unknown tokens. Each of those is as surprising as a blind guess.
      SELECT nn_key, avg(CASE WHEN place <= 1 THEN bits END) + 1 * power(avg(CAST(stranger AS FLOAT)), 1) AS score,
             min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
      FROM (
        SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
        FROM (
          SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) THEN 1 ELSE 1 END AS stranger,
                 CASE WHEN known = CAST(1 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(1) AS bits
          FROM (
            SELECT nn_key, scored.* FROM (SELECT shape AS nn_key, tokens AS nn_tokens FROM "dbo".nn_held_out WHERE version = 1) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(N'm', nn_tokens) AS scored
          ) AS scored, (SELECT LOG(nullif(count(*), 1)) AS blind FROM "dbo".nn_version_label WHERE version = 1) AS vocabulary
        ) AS surprisals
      ) AS ranked
      GROUP BY nn_key
    ) AS scores
  ) AS ranked WHERE 1 * place >= 1 * texts), audit_threshold)
WHERE version = 1;

DELETE FROM "dbo".nn_held_out WHERE version = 1;
GO
SELECT * INTO "#nn_scratch" FROM (
  -- Repeated texts are counted before they are tokenised.
  SELECT "dbo".nn_tokens(min(nn_text), N'sql') AS tokens, nn_user,
         sum(nn_calls) AS calls, min(nn_time) AS first_seen, max(nn_time) AS last_seen
  FROM (SELECT CAST("body" AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS nn_text, CAST(NULL AS NVARCHAR(MAX)) AS nn_user, 1 AS nn_calls, CAST(NULL AS DATETIME2) AS nn_time FROM "dbo"."m" AS source) AS statements
  GROUP BY nn_text COLLATE Latin1_General_BIN2 + NCHAR(1), nn_user
) AS given
GO
WITH
  shapes AS (
    SELECT "dbo".nn_shape(tokens) COLLATE Latin1_General_BIN2 AS shape, tokens, CAST(SUM(calls) AS BIGINT) AS calls,
           "dbo".nn_unescaped(NULLIF(SUBSTRING("dbo".nn_joined((
             SELECT ', ' + name AS c
             FROM (SELECT DISTINCT "dbo".nn_escaped(nn_user) COLLATE Latin1_General_BIN2 AS name FROM "#nn_scratch" WHERE tokens = texts.tokens AND nn_user IS NOT NULL) AS users
             ORDER BY name FOR XML PATH(''))), 1, 1), N'')) AS users,
           MIN(first_seen) AS first_seen, MAX(last_seen) AS last_seen
    FROM (SELECT tokens COLLATE Latin1_General_BIN2 AS tokens, calls, first_seen, last_seen FROM "#nn_scratch") AS texts
    WHERE "dbo".nn_width(tokens) > 1
    GROUP BY tokens
  ),
  scores AS (
    -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and
    -- more for a text that is mostly unknown tokens. Each of those is as surprising as a blind guess.
    SELECT nn_key, avg(CASE WHEN place <= 1 THEN bits END) + 1 * power(avg(CAST(stranger AS FLOAT)), 1) AS score,
           min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
    FROM (
      SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
      FROM (
        SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) THEN 1 ELSE 1 END AS stranger,
               CASE WHEN known = CAST(1 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(1) AS bits
        FROM (
          SELECT nn_key, scored.* FROM (SELECT shape AS nn_key, tokens AS nn_tokens FROM shapes) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(N'm', nn_tokens) AS scored
        ) AS scored, (SELECT LOG(nullif(count(*), 1)) AS blind FROM "dbo".nn_version_label WHERE version = 1) AS vocabulary
      ) AS surprisals
    ) AS ranked
    GROUP BY nn_key
  ),
  judged AS (
    SELECT score,
           CASE WHEN score > threshold
             AND shape NOT IN (SELECT shape FROM "dbo".nn_version_shape WHERE version = 1)
             AND shape NOT IN (SELECT shape FROM "dbo".nn_accepted WHERE model = N'm') THEN CAST(1 AS BIT) ELSE CAST(1 AS BIT) END AS unusual,
           calls AS count, token, expected, users, first_seen, last_seen,
           "dbo".nn_text(tokens, N'sql') AS text, shape, threshold
    FROM shapes JOIN scores ON nn_key = shape,
         (SELECT coalesce(audit_threshold, 1) AS threshold FROM "dbo".nn_version WHERE version = 1) AS calibration
  )
SELECT *, count(*) OVER () AS nn_shapes, count(CASE WHEN unusual = CAST(1 AS BIT) THEN 1 END) OVER () AS nn_unusual
FROM judged
ORDER BY score DESC, shape
OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
GO
SELECT model,
       CASE WHEN state = 'published' THEN 'ready' WHEN model IN (SELECT model FROM "dbo".nn_name WHERE "dbo".nn_is_leased(model) = 1) THEN 'training' ELSE 'interrupted' END AS status,
       task, shape, parameters, (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = m.version) AS epochs,
       m.steps, e.loss, validation_loss, validation_accuracy, test_accuracy,
       (SELECT sum(elapsed_ms) / 1 FROM "dbo".nn_version_epoch WHERE version = m.version) AS seconds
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
FROM (SELECT TOP (1) CAST("name" AS NVARCHAR(MAX)) AS content FROM "#nn_scratch" WHERE "name" IS NOT NULL) AS sample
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
