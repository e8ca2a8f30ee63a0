SELECT CASE ${task} WHEN 'regress' THEN 'Task: regress, as the target is a quantity.'
  WHEN 'anomaly' THEN concat('Task: anomaly, learnt by telling the rows from decoys that are made of their values.',
    CASE WHEN ${held_out} < 100 THEN ' With so few rows, it will miss some odd ones and mark more ordinary ones.' END) ELSE concat(
  'Task: classify, into ', count(*), ' classes.',
  CASE WHEN ${option_task} IS NULL AND count(*) > 2 AND ${target_type} = 'bigint' THEN ' If they are counts or amounts, give --task regress.' END) END AS message
FROM ${schema}.nn_version_label WHERE version = ${version}
