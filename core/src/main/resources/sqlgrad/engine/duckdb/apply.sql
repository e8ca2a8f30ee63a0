WITH
  weights AS (
    ${weights}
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
