-- What an imported model first learns of its target, against which it is judged.
UPDATE ${schema}.nn_version_label SET freq = coalesce((SELECT seen.freq FROM ${label_counts} AS seen WHERE seen.label COLLATE "C" = nn_version_label.label COLLATE "C"), 0)
WHERE version = ${version};
UPDATE ${schema}.nn_version SET target_mean = (SELECT min(center) FROM ${label_counts} AS seen) WHERE version = ${version};
