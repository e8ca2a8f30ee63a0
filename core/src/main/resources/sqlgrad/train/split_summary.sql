CASE WHEN ${split}_loss IS NULL THEN NULL
     WHEN ${task} = 'language' THEN concat('  ${split} ', ${schema}.nn_formatted(exp(${schema}.nn_clamp(${split}_loss, 0, 30)), 2))
     WHEN ${task} = 'regress' THEN concat('  ${split} RMSE ', ${schema}.nn_formatted(${split}_rmse, CASE WHEN ${split}_rmse < 1 THEN 4 WHEN ${split}_rmse < 1000 THEN 2 ELSE 0 END))
     -- Always guessing the common class would be accurate enough.
     WHEN ${split}_auc IS NOT NULL AND (SELECT coalesce(5 * min(freq) - sum(freq), -1) FROM ${schema}.nn_version_label WHERE version = ${version}) < 0
       THEN concat('  ${split} AUC ', ${schema}.nn_formatted(${split}_auc, 4))
     ELSE concat('  ${split} accuracy ', ${schema}.nn_formatted(100 * ${split}_accuracy, 2), '%') END
