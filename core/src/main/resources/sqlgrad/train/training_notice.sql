SELECT concat('Training "', ${model}, '"', CASE WHEN ${steps} > 0 THEN concat(' on from step ', ${steps}) END, ': ',
              ${schema}.nn_formatted(sum(CAST(height AS BIGINT) * width), 0), ' parameters, ', ${schema}.nn_formatted(${examples}, 0), ' examples, batch ', ${option_batch}, ', ',
              ${option_optimizer}, ', ', ${option_schedule}, ' schedule, rate ', ${option_lr}, '.') AS message
FROM ${schema}.nn_version_parameter WHERE version = ${version}
