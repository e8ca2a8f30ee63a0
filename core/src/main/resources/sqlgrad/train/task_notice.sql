SELECT CASE ${task} WHEN 'regress' THEN 'Task: regress, as the target is a quantity.' ELSE concat('Task: classify, into ', count(*), ' classes.') END AS message
FROM ${schema}.nn_version_label WHERE version = ${version}
