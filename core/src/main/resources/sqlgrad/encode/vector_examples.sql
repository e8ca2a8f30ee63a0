SELECT key, ordinal, split, 1 AS pos, ${targets} AS targets,
       ${encode/checked_vector.sql} AS input
FROM (
  ${encode/labelled_examples.sql}
) AS labelled
