-- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
-- A class that the version has is known in any spelling that no other class shares.
SELECT * FROM (
  SELECT key, ordinal, recency, fingerprint, ${feature_columns},
         CASE WHEN ${task} = 'classify' AND target_text COLLATE "C" <> '' COLLATE "C" AND (target_number IS NULL OR lower(target_text) <> 'nan')
              THEN coalesce(alike_label, truth_label, CASE WHEN ${target_type} = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 0 THEN 'false' END END, target_text)
         END AS answer,
         CASE WHEN ${task} = 'classify' THEN target_number WHEN ${task} = 'anomaly' THEN 0 WHEN abs(target_value) < 1e150 THEN target_value END AS quantity
  FROM (
    SELECT *, CASE WHEN ${task} = 'regress' THEN coalesce(target_number, ${schema}.nn_read_number(target_text, 'point')) END AS target_value,
           CASE WHEN ${task} = 'classify' AND ${encode/knows_labels.sql} THEN ${schema}.nn_fold(target_text) END AS folded_text,
           CASE WHEN ${task} = 'classify' AND (${encode/knows_labels.sql} OR ${target_type} = 'boolean') THEN ${schema}.nn_truth(target_text) END AS truth
    FROM ${source} AS source
  ) AS source
  LEFT JOIN (
    SELECT min(folded) AS folded_label, min(label) AS alike_label
    FROM (SELECT label, ${schema}.nn_fold(label) AS folded FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
    GROUP BY folded COLLATE "C" HAVING count(*) = 1
  ) AS alike ON folded_label COLLATE "C" = folded_text COLLATE "C"
  LEFT JOIN (
    SELECT label AS truth_label, ${schema}.nn_truth(label) AS label_truth FROM ${schema}.nn_version_label
    WHERE version = ${version} AND (freq > 0 OR ${weights_from} = 'onnx') AND version IN (
      SELECT version FROM ${schema}.nn_version_label WHERE version = ${version} AND (freq > 0 OR ${weights_from} = 'onnx')
      GROUP BY version HAVING count(*) = 2 AND sum(coalesce(${schema}.nn_truth(label), 2)) = 1)
  ) AS yes_and_no ON label_truth = truth
) AS labelled
WHERE answer IS NOT NULL OR (${task} <> 'classify' AND quantity IS NOT NULL)
