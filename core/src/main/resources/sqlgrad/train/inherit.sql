-- An option that is left out stays as it was. nn_train has defaults of its own for what is held out and when to stop.
INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT ${version}, kept.name, place, value
FROM ${schema}.nn_version_option AS kept JOIN ${schema}.nn_option AS o ON o.name = kept.name
WHERE version = ${parent} AND kept.name NOT IN (SELECT name FROM ${schema}.nn_version_option WHERE version = ${version})
  AND (resume IN ('fixed', 'kept') OR (resume = 'unfinished' AND ${train/is_interrupted.sql}))
  AND (o.name <> 'lr' OR NOT EXISTS (SELECT 1 FROM ${schema}.nn_version WHERE version = ${store/published.sql} AND version = ${parent} AND weights_from = 'onnx' AND steps = 0))
  AND (o.name <> 'patience' OR (${option_epochs} IS NULL AND ${option_steps} IS NULL))
  AND (${option_more_epochs} IS NULL OR (resume <> 'unfinished' AND o.name <> 'split_by'));
