SELECT concat('"', positive, '" is predicted from a probability of ', CAST(CAST(threshold AS REAL) AS VARCHAR), ' on',
              CASE WHEN ${option_threshold} = 'f1' THEN ', which has the best F1 on the validation rows' END, '.') AS message
FROM ${schema}.nn_version WHERE version = ${of}
