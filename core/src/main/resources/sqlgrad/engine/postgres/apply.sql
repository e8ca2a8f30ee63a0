-- Runs a version on a cursor's (input, targets, size), a block at a time, having read the weights once.
CREATE OR REPLACE FUNCTION nn_apply_blocks(wanted integer, in_training boolean, examples refcursor)
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql AS $$
DECLARE
  kind text := (SELECT v.loss FROM nn_version AS v WHERE version = wanted);
  layers nn_sized_layer[] := nn_layers(wanted);
  tensors nn_matrix[] := CASE WHEN in_training THEN nn_read_state(wanted) ELSE nn_tensors(wanted, 'value', FALSE) END;
  input_weight integer := nn_input_weight(layers[1].kind);
  block record;
  outputs nn_matrix;
BEGIN
  PERFORM nn_keep_memory();
  LOOP
    block := nn_read_block(examples, 0);
    EXIT WHEN block.input IS NULL;
    -- Staged training examples may be sparse, and then the first weight must be in their basis.
    IF array_ndims((block.input)[1]::real[]) > 1 AND nn_length((tensors[input_weight])[1]) = layers[1].inputs THEN
      tensors[input_weight] := nn_sparse_product(tensors[input_weight], nn_basis(wanted, layers[1].inputs), TRUE, layers[1].inputs + 1);
    END IF;
    outputs := nn_output(layers, tensors, block.input);
    RETURN QUERY
    SELECT * FROM (SELECT unnest(block.targets) AS known, unnest(outputs)::real[],
                          (unnest(nn_losses(kind, outputs, block.target))::real[])[1]) AS scored
    WHERE known IS NOT NULL;
  END LOOP;
  CLOSE examples;
END $$;

CREATE OR REPLACE FUNCTION nn_in_blocks(wanted integer, query text) RETURNS text STABLE
RETURN format('SELECT %I.nn_as_row(input), targets, %s FROM (%s) AS examples',
              current_schema(), CASE WHEN nn_takes_sequences((nn_layers(wanted))[1]) THEN 1 ELSE 256 END, query);

-- The same for a version's own weights and a query's (input, targets), whose names are looked up in the caller's search path.
CREATE OR REPLACE FUNCTION nn_apply(wanted integer, query text, path text DEFAULT current_setting('search_path'))
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql ${settings} AS $$
DECLARE
  blocks text := nn_in_blocks(wanted, query);
  examples refcursor;
  own_path text := current_setting('search_path');
BEGIN
  PERFORM set_config('search_path', path, TRUE);
  OPEN examples NO SCROLL FOR EXECUTE blocks;
  PERFORM set_config('search_path', own_path, TRUE);
  RETURN QUERY SELECT * FROM nn_apply_blocks(wanted, FALSE, examples);
END $$;

CREATE OR REPLACE FUNCTION nn_apply_share(wanted integer, query text, share integer, shares integer)
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql PARALLEL SAFE COST 10000000 AS $$
DECLARE
  examples refcursor;
BEGIN
  OPEN examples NO SCROLL FOR EXECUTE format('%s WHERE batch %% %s = %s', nn_in_blocks(wanted, query), shares, share);
  RETURN QUERY SELECT * FROM nn_apply_blocks(wanted, TRUE, examples);
END $$;

-- The same for its checkpoint and staged examples. A parallel query has a branch for each share of them.
CREATE OR REPLACE FUNCTION nn_apply_checkpoint(wanted integer, query text)
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql ${settings} SET parallel_leader_participation = off AS $$
DECLARE
  shares integer;
BEGIN
  EXECUTE format($query$SELECT nn_clamp(floor(count(*) * $1 / ${train/smallest_share.sql}), 1, ${train/engine_workers.sql}) FROM (%s) AS examples$query$, query)
  INTO shares USING (SELECT sum(units) FROM unnest(nn_layers(wanted)));
  RETURN QUERY EXECUTE (SELECT string_agg(format('SELECT * FROM nn_apply_share($1, $2, %s, %s)', share, shares), ' UNION ALL ') FROM generate_series(0, shares - 1) AS share)
  USING wanted, query;
END $$;
