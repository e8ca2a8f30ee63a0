SELECT count(*) AS examples, avg(loss) AS loss,
       CASE WHEN (SELECT task FROM ${schema}.nn_version WHERE version = ${version}) <> 'regress'
            THEN avg(CAST(CASE WHEN best = target THEN 1 ELSE 0 END AS DOUBLE PRECISION)) END AS accuracy
FROM (
  ${scored}
) AS scored
