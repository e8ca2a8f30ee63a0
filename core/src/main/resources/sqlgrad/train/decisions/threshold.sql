-- Of thresholds that are equally good, the nearest to a half is the safest.
UPDATE ${schema}.nn_version SET threshold_class = ${score/positive_id.sql}, threshold = coalesce(${schema}.nn_read_number(nullif(${option_threshold}, 'f1'), 'point'), (
  SELECT threshold FROM (
    ${score/trade_off.sql}
  ) AS trade_off ORDER BY coalesce(f1, 0) DESC, abs(threshold - 0.501) LIMIT 1))
WHERE version = ${of};
