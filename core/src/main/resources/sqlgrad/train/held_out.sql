-- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
UPDATE ${schema}.nn_version SET held_out = (
  SELECT coalesce(floor(usable * ${option_validation} + 0.5),
    CASE WHEN ${audit/is_routine.sql} THEN 0
         WHEN ${option_interval} IS NULL AND ${task} <> 'anomaly' THEN ${schema}.nn_clamp(floor(usable / 10e0), 0, 2000) ELSE ${schema}.nn_clamp(floor(usable / 5e0), 0, 4000) END) FROM ${row_counts} AS counts)
WHERE version = ${version};
