-- What adds up over the rows of a batch: the gradient of each tensor, the sum of the inputs of each centred layer, and last
-- the loss. Without input_t, the first layer's weight gets only the factor of its gradient.
CREATE OR REPLACE FUNCTION nn_sums(
  layers nn_sized_layer[], weights nn_matrix[], loss_kind text, centred boolean[],
  input nn_matrix, input_t nn_matrix, target nn_matrix, counted float8
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  pass record := nn_backpropagate(layers, weights, loss_kind, input, target, counted, TRUE);
  sums nn_matrix[] := pass.gradients;
  input_weight integer := nn_input_weight(layers[1].kind);
BEGIN
  IF nn_looks_up(layers[1]) THEN
    sums[input_weight] := nn_sparse_product(sums[input_weight], input, FALSE, layers[1].inputs + 1);
  ELSIF input_t IS NOT NULL AND input_weight IS NOT NULL THEN
    sums[input_weight] := nn_product(sums[input_weight], input_t);
  END IF;
  FOR k IN 1 .. cardinality(layers) LOOP
    sums := array_append(sums, CASE
      WHEN NOT centred[k] THEN NULL
      WHEN k = 1 AND nn_looks_up(layers[1]) THEN nn_sparse_product(ARRAY[nn_fill(1, cardinality(input))], input, FALSE, layers[1].inputs + 1)
      ELSE nn_column_sum(coalesce(pass.outputs[k - 1], input)) END::nn_matrix);
  END LOOP;
  RETURN array_append(sums, ARRAY[nn_pack(ARRAY[pass.loss])]::nn_matrix);
END $$;

-- The same for one share of a batch, from 0.
CREATE OR REPLACE FUNCTION nn_share(
  share integer, shares integer, layers nn_sized_layer[], weights nn_matrix[], loss_kind text, centred boolean[],
  input nn_matrix, input_t nn_matrix, target nn_matrix, counted float8
) RETURNS nn_matrix[] LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
DECLARE
  above integer := cardinality(input) * share / shares;
  own integer := cardinality(input) * (share + 1) / shares - above;
  targets_each integer := cardinality(target) / cardinality(input);
BEGIN
  RETURN nn_sums(layers, weights, loss_kind, centred, input[above + 1 : above + own], ARRAY(SELECT nn_slice(unnest(input_t), above + 1, own)),
                 target[above * targets_each + 1 : (above + own) * targets_each], counted);
END $$;

-- A query with a branch for the number of each share. Two more give no row: the table of one asks for the number of
-- workers, and the other's estimate of many rows makes them look worth starting.
CREATE OR REPLACE FUNCTION nn_each_share(shares integer, stage text) RETURNS text STABLE
RETURN format('%s UNION ALL SELECT batch FROM %I WHERE length(split) = 0 UNION ALL SELECT n FROM generate_series(1, 100) AS n WHERE n < 0',
              (SELECT string_agg('SELECT ' || k, ' UNION ALL ') FROM generate_series(0, shares - 1) AS k), stage);

-- nn_sums by several processes, in a parallel query. If the server has no worker to spare, this process takes every share.
CREATE OR REPLACE FUNCTION nn_shared_sums(
  shares integer, stage text, layers nn_sized_layer[], weights nn_matrix[], loss_kind text, centred boolean[],
  input nn_matrix, input_t nn_matrix, target nn_matrix, counted float8
) RETURNS nn_matrix[] LANGUAGE plpgsql SET max_parallel_workers_per_gather = 0 SET parallel_leader_participation = on SET enable_parallel_append = on AS $$
DECLARE
  parts nn_matrix[];
  sums nn_matrix[];
BEGIN
  PERFORM set_config('max_parallel_workers_per_gather', (shares - 1)::text, TRUE);
  -- Workers are sent the plan as text. A subquery that only this process may run keeps a matrix out of it.
  EXECUTE format($query$
    SELECT array_agg(part ORDER BY k) FROM (
      SELECT k, nn_share(k, $1, $2, (SELECT $3 WHERE pg_backend_pid() > 0), $4, $5,
                         (SELECT $6 WHERE pg_backend_pid() > 0), (SELECT $7 WHERE pg_backend_pid() > 0), $8, $9) AS part
      FROM (%s) AS each_share (k) OFFSET 0
    ) AS parts$query$, nn_each_share(shares, stage))
  INTO parts USING shares, layers, weights, loss_kind, centred, input, input_t, target, counted;
  FOR t IN 1 .. array_length(parts, 2) LOOP
    sums[t] := parts[1][t];
    FOR k IN 2 .. shares LOOP
      sums[t] := ARRAY(SELECT nn_plus(unnest(sums[t]), unnest(parts[k][t])));
    END LOOP;
  END LOOP;
  RETURN sums;
END $$;
