-- Copies of a row share one draw, which is again uniform. Very many equal rows are no copies, but a common case.
SELECT fingerprint AS copied, 1 - power(1 - min(draw), count(*)) AS shared_draw, count(*) - 1 AS surplus
FROM ${usable_rows} AS r WHERE ${are_distinctive}
GROUP BY fingerprint
HAVING count(*) > 1 AND count(*) <= (SELECT ${schema}.nn_clamp(usable / 10e0, 0, 20 + usable / 100e0) FROM ${row_counts} AS counts)
