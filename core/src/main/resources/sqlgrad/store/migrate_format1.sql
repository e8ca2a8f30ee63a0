-- Format 1 had a column for each option and for each size of a layer. Its rows are those without an encoding.
INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT version, name, 0, value FROM ${schema}.nn_version CROSS JOIN LATERAL (VALUES
  ('optimizer', optimizer), ('schedule', schedule), ('source', source), ('test', test_source), ('split_by', split_by),
  ('lr', ${lr}), ('weight_decay', ${weight_decay}), ('validation', ${validation}),
  ('batch', CAST(batch AS VARCHAR)), ('seed', CAST(seed AS VARCHAR)), ('steps', CAST(step_limit AS VARCHAR)), ('min_count', CAST(min_count AS VARCHAR)),
  ('no_shuffle', CASE WHEN shuffle = FALSE THEN 'true' END), ('only_if_better', CASE WHEN only_if_better = TRUE THEN 'true' END)
) AS options (name, value)
WHERE encoding IS NULL AND value IS NOT NULL;

INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT DISTINCT l.version, name, place, value
FROM ${schema}.nn_version_layer AS l JOIN ${schema}.nn_version AS v ON v.version = l.version CROSS JOIN LATERAL (VALUES
  ('hidden', 0, NULL),
  ('hidden', CASE WHEN heads IS NULL THEN layer ELSE 1 END, CAST(CASE
    WHEN heads IS NOT NULL THEN hidden
    WHEN kind LIKE 'dense%' AND layer < (SELECT max(layer) FROM ${schema}.nn_version_layer WHERE version = l.version) THEN units END AS VARCHAR)),
  ('activation', 0, CASE WHEN layer <> 1 THEN NULL WHEN kind LIKE 'dense_%' THEN replace(kind, 'dense_', '')
                         WHEN kind = 'dense' AND EXISTS (SELECT 1 FROM ${schema}.nn_version_layer WHERE version = l.version AND layer = 2) THEN 'none' ELSE 'relu' END),
  ('arch', 0, CASE kind WHEN 'embedding' THEN 'window' WHEN 'sequence_embedding' THEN 'transformer' END),
  ('context', 0, CAST(CASE layer WHEN 0 THEN inputs END AS VARCHAR)),
  ('embedding', 0, CAST(CASE layer WHEN 0 THEN units END AS VARCHAR)),
  ('heads', 0, CAST(heads AS VARCHAR)),
  ('layers', 0, CAST(CASE kind WHEN 'layer_norm' THEN layer - 1 END AS VARCHAR)),
  ('inputs', 0, CAST(CASE WHEN layer = 1 AND task = 'classify' AND target_column IS NULL THEN inputs END AS VARCHAR))
) AS options (name, place, value)
WHERE dimension IS NULL AND (value IS NOT NULL OR (name = 'hidden' AND place = 0));

INSERT INTO ${schema}.nn_version_layer (version, layer, kind, inputs, units, dimension, size)
SELECT version, layer, kind, inputs, units, name, amount FROM ${schema}.nn_version_layer CROSS JOIN LATERAL (VALUES
  ('inputs', inputs), ('units', units), ('tokens', tokens), ('heads', heads), ('head_width', head_width), ('hidden', hidden)
) AS sizes (name, amount)
WHERE dimension IS NULL AND amount IS NOT NULL;
DELETE FROM ${schema}.nn_version_layer WHERE dimension IS NULL;

-- It read yes and no as numbers, which matters where a column had two values or was text.
UPDATE ${schema}.nn_version_feature SET
  folded = CASE WHEN categories IS NOT NULL THEN ${schema}.nn_folded(categories) END,
  spelling = CASE WHEN kind = 'number' AND reason NOT LIKE 'binned%' THEN 'boolean' END
WHERE version IN (${signed_versions});

UPDATE ${schema}.nn_version_input SET role = CASE
  WHEN start = stop THEN CASE WHEN high = 0 THEN 'missing' ELSE 'category' END WHEN high <= 1 THEN 'bin' WHEN high = 4 THEN 'trend' ELSE 'element' END
WHERE role IS NULL;

${store/signature.sql}
UPDATE ${schema}.nn_version SET
  target_mean = target_center,
  tokenizer = CASE tokenizer WHEN 'word' THEN 'word_literals' ELSE tokenizer END, -- It folded no word.
  batches = ceil(CAST(examples AS DOUBLE PRECISION) / batch),
  encoding = CASE WHEN loss = 'padded_cross_entropy' THEN 'sequence' WHEN task = 'language' THEN 'window'
                  WHEN input_column IS NULL AND target_column IS NOT NULL THEN 'table' ELSE 'vector' END
WHERE encoding IS NULL;
