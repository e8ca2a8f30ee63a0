WITH
  weights AS (
    SELECT
      ${weights}
    FROM ${tensors}
    WHERE version = ${version}
  ),
  start AS (
    SELECT * FROM (
      ${rows}
    ), weights
  ),
  ${stages}
SELECT ${kept},
  ${results}
FROM finish
