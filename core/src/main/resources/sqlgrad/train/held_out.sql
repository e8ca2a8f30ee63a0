-- A tenth, unless fewer rows are enough to judge by.
UPDATE ${schema}.nn_version SET held_out = (
  SELECT coalesce(floor(usable * ${option_validation} + 0.5), ${schema}.nn_clamp(floor(usable / 10e0), 0, 2000)) FROM ${row_counts} AS counts)
WHERE version = ${version};
