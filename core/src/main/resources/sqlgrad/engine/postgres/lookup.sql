CREATE OR REPLACE FUNCTION nn_salted(salt bigint, cell text) RETURNS float8 STABLE PARALLEL SAFE
RETURN ${encode/lookup/salted.sql};

CREATE OR REPLACE FUNCTION nn_probe(statistic integer, fold bigint, a float8, b float8) RETURNS bigint IMMUTABLE PARALLEL SAFE
RETURN
  ${encode/lookup/probe.sql};

-- The value that a lookup table has for a probe, or NULL. The planner inlines no function that reads a costly argument twice.
CREATE OR REPLACE FUNCTION nn_look_up(entries bigint[], probe bigint) RETURNS bigint IMMUTABLE PARALLEL SAFE
RETURN nullif(greatest(-1, entries[width_bucket(probe * 100000 + 99999, entries)] - probe * 100000), -1);

-- Where a number lies among the edges of its bins, from 0 to 1.
CREATE OR REPLACE FUNCTION nn_position(x float8, knots float8[]) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN x <= knots[1] THEN 0 WHEN x >= knots[cardinality(knots)] THEN 1
            ELSE (width_bucket(x, knots) - 1 + (x - knots[width_bucket(x, knots)]) / (knots[width_bucket(x, knots) + 1] - knots[width_bucket(x, knots)]))
                 / (cardinality(knots) - 1) END;
