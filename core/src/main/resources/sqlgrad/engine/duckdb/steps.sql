-- Steps ${first} to ${last}. Each round of the recursion turns one row of weights into the next.
WITH RECURSIVE
  batches AS MATERIALIZED (
    ${batches}
  ),
  state AS (
    ${state}
    UNION ALL (
      WITH
        start AS (
          ${start}
        ),
        ${stages},
        updated AS (
          SELECT step + 1 AS step, examples + counted AS examples, total_loss, counted,
            ${results}
          FROM finish
        )
      SELECT * EXCLUDE (counted) REPLACE (total_loss + loss * counted AS total_loss) FROM updated
    )
  )
SELECT * FROM state WHERE step > ${last} OR NOT loss <= ${largest_loss}
