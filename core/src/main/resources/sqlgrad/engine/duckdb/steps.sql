-- Steps ${first} to ${last}. Each round of the recursion turns one row of weights into the next.
-- A matrix is a list of its rows. In the formulas, · is the matrix product and * is elementwise.
WITH RECURSIVE
  batches AS MATERIALIZED (
    ${batches}
  ),
  state AS (
    ${state}
    UNION ALL (
      ${round}
    )
  )
SELECT * FROM state WHERE step > ${last} OR NOT loss <= ${largest_loss}
