-- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
SELECT * FROM (
  SELECT key, ordinal, recency, ${feature_columns},
         CASE WHEN ${task} = 'classify' AND target_text COLLATE "C" <> '' COLLATE "C" AND (target_number IS NULL OR lower(target_text) <> 'nan')
              THEN target_text END AS answer,
         CASE WHEN ${task} = 'classify' THEN target_number
              WHEN abs(coalesce(target_number, ${schema}.nn_number(target_text))) < 1e150 THEN coalesce(target_number, ${schema}.nn_number(target_text))
         END AS quantity
  FROM ${source} AS source
) AS labelled
WHERE answer IS NOT NULL OR (${task} = 'regress' AND quantity IS NOT NULL)
