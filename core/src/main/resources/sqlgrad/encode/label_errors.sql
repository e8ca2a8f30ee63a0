SELECT CASE
  WHEN ${steps} = 0 AND unseen IS NOT NULL
    THEN concat('model "', ${model}, '" has ', (SELECT count(*) FROM ${schema}.nn_version_label WHERE version = ${version}), ' classes, and "', unseen, '" is not one of them.')
  WHEN known = 0 THEN ${encode/no_label_known.sql}
  WHEN known = 1 AND (${task} = 'classify' OR lowest = highest) AND coalesce(${weights_from}, '') <> 'hand'
    THEN concat(${encode/target_title.sql}, ' has only one value in the training rows, so there is nothing to learn.')
  WHEN ${positive} IS NOT NULL AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_label WHERE version = ${version} AND label COLLATE "C" = ${positive} COLLATE "C")
    THEN concat('--positive ', ${positive}, ' is not a value of ', ${encode/target_title.sql}, '.')
END AS message
FROM (SELECT min(label) AS unseen FROM ${label_counts} AS seen WHERE ${task} = 'classify' AND ${encode/is_unseen.sql}) AS others,
     (SELECT count(*) AS known, min(lowest) AS lowest, max(highest) AS highest FROM ${label_counts} AS seen
      WHERE ${task} = 'regress' OR NOT ${encode/is_unseen.sql}) AS usable
