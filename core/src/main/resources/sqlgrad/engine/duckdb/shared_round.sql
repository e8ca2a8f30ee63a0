WITH
whole AS MATERIALIZED (
  ${whole}
),
${each_share}
(
  ${update}
)
-- DuckDB uses more threads only for a round that begins with many rows. These have no step, and join nothing.
UNION ALL BY NAME
SELECT NULL::BIGINT AS step FROM whole, range(2048 * ${shares})
