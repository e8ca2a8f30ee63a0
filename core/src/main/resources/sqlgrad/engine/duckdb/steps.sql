-- Steps ${first} to ${last}. Each round of the recursion turns one row of weights into the next.
WITH RECURSIVE
  batches AS MATERIALIZED (
    SELECT step, input, len(input) AS batch, len(input[1]) AS length, list_count(targets) AS counted,
           list_transform(targets, lambda target: coalesce(target, -1)) AS target
    FROM (
      SELECT step, list(input ORDER BY position) AS input, flatten(list(targets ORDER BY position)) AS targets
      FROM ${examples}
      JOIN (SELECT batch, ${offset} + place AS step FROM ${order}) USING (batch)
      WHERE step BETWEEN ${first} AND ${last}
      GROUP BY step
    )
  ),
  state AS (
    ${state}
    UNION ALL (
      WITH
        start AS (SELECT * EXCLUDE (loss) FROM state JOIN batches USING (step) WHERE loss <= ${largest_loss}),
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
