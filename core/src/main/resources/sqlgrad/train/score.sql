-- Of two classes, an example's loss tells the probability of the second. The AUC then comes from its ranks.
SELECT avg(loss) AS mean_loss, avg(hit) AS accuracy, ${target_scale} * sqrt(avg(miss * miss)) AS rmse, ${target_scale} * sqrt(abs(avg(gain + miss * miss))) AS baseline_rmse,
       (sum(is_second * place) / nullif(sum(is_second), 0) - (sum(is_second) + 1) / 2) / nullif(sum(1 - is_second), 0) AS auc,
       avg(gain) * sqrt(count(*)) / (stddev_pop(gain) + 1e-9) AS z
FROM (
  SELECT *, CASE WHEN is_second IS NOT NULL THEN rank() OVER (ORDER BY chance) + (count(*) OVER (PARTITION BY chance) - 1) / 2e0 END AS place
  FROM (
    SELECT loss, CAST(CASE WHEN ${task} IN ('regress', 'anomaly') THEN NULL WHEN best = target THEN 1 ELSE 0 END AS DOUBLE PRECISION) AS hit,
           CASE WHEN ${task} = 'regress' THEN CAST(${score/predicted.sql} AS DOUBLE PRECISION) - target END AS miss,
           CASE WHEN classes = 2 OR ${task} = 'anomaly' THEN CAST(target AS DOUBLE PRECISION) END AS is_second,
           CASE WHEN classes = 2 OR ${task} = 'anomaly' THEN floor(0.5 + 1e6 * abs(1 - target - exp(-${schema}.nn_clamp(CAST(loss AS DOUBLE PRECISION), 0, 50)))) ELSE 0 END AS chance,
           CASE WHEN ${task} = 'regress' THEN power(target - (${target_mean} - ${target_center}) / ${target_scale}, 2) - power(${score/predicted.sql} - CAST(target AS DOUBLE PRECISION), 2)
                ELSE -ln((freq + 0.5e0) / (total + 0.5e0)) - loss END AS gain
    FROM (
      ${scores}
    ) AS scored
    CROSS JOIN (SELECT count(*) AS classes, sum(freq) AS total FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
    LEFT JOIN (SELECT id, freq FROM ${schema}.nn_version_label WHERE version = ${version}) AS known ON id = target
  ) AS judged
) AS ranked
