UPDATE ${schema}.nn_version SET training_scale = target_scale,
  target_scale = target_scale * (SELECT ${schema}.nn_clamp(coalesce(ratio, 1), 0.25, 4) FROM ${total_ratio} AS totals)
WHERE version = ${version};
