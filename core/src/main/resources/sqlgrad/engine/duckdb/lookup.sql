CREATE OR REPLACE MACRO ${schema}.nn_salted(salt, cell) AS ${encode/lookup/salted.sql};

CREATE OR REPLACE MACRO ${schema}.nn_probe(statistic, fold, a, b) AS
  ${encode/lookup/probe.sql};

-- A lookup table as a hash table: a list of short lists. That is twenty times quicker here than a binary search.
CREATE OR REPLACE MACRO ${schema}.nn_hashed(entries) AS (
  WITH nn_all AS MATERIALIZED (SELECT unnest(entries) AS nn_entry),
       nn_size AS MATERIALIZED (SELECT count(*) // 20 * 10 + 3 AS nn_buckets FROM nn_all)
  SELECT list(coalesce(nn_held, []) ORDER BY nn_bucket ASC)
  FROM (SELECT unnest(range(nn_buckets)) AS nn_bucket FROM nn_size)
  LEFT JOIN (SELECT nn_entry // 100000 % nn_buckets AS nn_bucket, list(nn_entry) AS nn_held FROM nn_all, nn_size GROUP BY nn_bucket) USING (nn_bucket));

-- The same with one list, which is quicker for a few lookups.
CREATE OR REPLACE MACRO ${schema}.nn_unhashed(entries) AS [entries];

-- The value that it has for a probe, or NULL.
CREATE OR REPLACE MACRO ${schema}.nn_look_up(hashed, probe) AS
  list_filter(hashed[probe % len(hashed) + 1], lambda nn_entry: nn_entry // 100000 = probe)[1] % 100000;

-- Where a number lies among the edges of its bins, from 0 to 1.
CREATE OR REPLACE MACRO ${schema}.nn_position(x, knots) AS
  list_transform([len(list_filter(knots, lambda nn_knot: nn_knot <= x))], lambda nn_n:
    CASE nn_n WHEN 0 THEN 0 WHEN len(knots) THEN 1 ELSE (nn_n - 1 + (x - knots[nn_n]) / (knots[nn_n + 1] - knots[nn_n])) / (len(knots) - 1) END)[1];
