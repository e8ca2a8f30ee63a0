-- New epochs get a schedule of their own. Old ones go on from the same share of theirs.
SELECT *, coalesce(more_epochs, ${option_epochs} - epochs_before, ${schema}.nn_clamp(
  coalesce(ceil(CAST(${option_steps} - ${steps} + reached AS DOUBLE PRECISION) / new_batches), 0), ${prior_epochs} + ${epochs} - epochs_before, 1e9)) AS new_epochs
FROM (
  SELECT new_batches, more_epochs,
         CASE WHEN afresh = 1 THEN (SELECT count(*) FROM ${schema}.nn_version_epoch WHERE version = ${version}) ELSE ${prior_epochs} END AS epochs_before,
         CASE WHEN afresh = 1 THEN 0 ELSE CAST(floor(CAST((${steps} - ${prior_steps}) * new_batches AS DOUBLE PRECISION) / nullif(${batches}, 0)) AS BIGINT) END AS reached,
         CASE WHEN afresh = 0 THEN nullif((SELECT examples FROM ${schema}.nn_version WHERE version = ${parent}), ${examples}) END AS other_examples
  FROM (
    SELECT *, CASE
      WHEN ${option_more_epochs} IS NULL THEN CASE WHEN NOT ${train/is_interrupted.sql} AND ${train/is_at_end.sql} THEN 1 ELSE 0 END
      -- A call of nn_train that was interrupted, made again, ends as it would have.
      WHEN ${train/is_interrupted.sql} AND more_epochs = ${epochs} AND ${train/is_same_source.sql} THEN 0
      ELSE 1 END AS afresh
    FROM (
      SELECT new_batches, CASE WHEN ${option_by_steps} = TRUE THEN CAST(${schema}.nn_clamp(ceil(CAST(${option_more_steps} AS DOUBLE PRECISION) / new_batches), 1, 1e9) AS INTEGER)
                               ELSE ${option_more_epochs} END AS more_epochs
      FROM (SELECT ${train/batches.sql} AS new_batches) AS counted
    ) AS asked
  ) AS sizes
) AS resumed
