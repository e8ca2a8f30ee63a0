-- The classes that nn_create_model numbered give way to as many others.
DELETE FROM ${schema}.nn_version_label
WHERE version = ${version} AND (SELECT count(*) FROM ${label_counts} AS seen) = (SELECT count(*) FROM ${schema}.nn_version_label WHERE version = ${version});
INSERT INTO ${schema}.nn_version_label (version, id, label, freq)
SELECT ${version}, row_number() OVER (ORDER BY lowest, label COLLATE "C") - 1, label, freq FROM ${label_counts} AS seen
WHERE ${task} = 'classify' AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_label WHERE version = ${version});

-- Of two classes, the positive one is that which reads as yes, or else the rarer.
UPDATE ${schema}.nn_version SET
  target_mean = (SELECT min(center) FROM ${label_counts} AS seen),
  -- A quantity that is never negative is measured from a floor, which no prediction goes below.
  target_center = (SELECT min(CASE WHEN ${weights_from} IS NOT NULL THEN ${target_center} WHEN lowest < 0 OR ${parent} IS NOT NULL THEN center WHEN center - 8 * spread BETWEEN 0 AND lowest THEN center - 8 * spread
                                   WHEN center IS NOT NULL THEN 0 END) FROM ${label_counts} AS seen),
  target_scale = (SELECT min(CASE WHEN ${weights_from} IS NULL THEN spread ELSE ${target_scale} END) FROM ${label_counts} AS seen),
  positive = coalesce(${option_positive}, positive, (
    SELECT label FROM ${schema}.nn_version_label WHERE version = ${version} AND (SELECT count(*) FROM ${schema}.nn_version_label WHERE version = ${version}) = 2
    ORDER BY CASE WHEN ${schema}.nn_truth(label) = 1 THEN 0 ELSE 1 END, freq, id DESC
    LIMIT 1))
WHERE version = ${version};
