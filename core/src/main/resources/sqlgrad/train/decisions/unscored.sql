SELECT concat('model "', ${model}, '" has no scores of validation rows to choose a threshold by. Give a probability, or train it again.') AS message
FROM ${schema}.nn_version_score WHERE version = ${parent} HAVING count(*) = 0 AND ${option_threshold} = 'f1'
