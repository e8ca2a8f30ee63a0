CREATE OR REPLACE FUNCTION nn_as_row(input nn_vector) RETURNS nn_vector IMMUTABLE RETURN input;
CREATE OR REPLACE FUNCTION nn_as_row(input float8[]) RETURNS nn_vector IMMUTABLE RETURN nn_pack(input);

-- The next examples of a cursor over (input, target), as matrices; NULL when there are no more.
CREATE OR REPLACE FUNCTION nn_read_block(examples refcursor, size integer, OUT input nn_matrix, OUT target nn_matrix)
LANGUAGE plpgsql AS $$
DECLARE
  inputs nn_vector[];
  targets nn_vector[];
  line nn_vector;
  wanted real;
BEGIN
  FOR i IN 1 .. size LOOP
    FETCH examples INTO line, wanted;
    EXIT WHEN NOT FOUND;
    inputs[i] := line;
    targets[i] := ARRAY[wanted]::nn_vector;
  END LOOP;
  input := inputs;
  target := targets;
END $$;

-- Deals a query's examples into batches, in a table that only its owner can read.
CREATE OR REPLACE FUNCTION nn_stage(version integer, batch_size integer, query text) RETURNS void
LANGUAGE plpgsql ${settings} SET client_min_messages = warning AS $$
DECLARE
  stage text := 'nn_stage_' || version;
  split text;
  examples refcursor;
  block record;
  batch integer;
BEGIN
  PERFORM nn_keep_memory();
  EXECUTE format($ddl$
    DROP TABLE IF EXISTS %1$I;
    CREATE UNLOGGED TABLE %1$I (
      split text, batch integer, input nn_matrix, input_t nn_matrix, target nn_matrix, PRIMARY KEY (split, batch));
    ALTER TABLE %1$I ALTER input SET STORAGE EXTERNAL, ALTER input_t SET STORAGE EXTERNAL, ENABLE ROW LEVEL SECURITY;
    COMMENT ON TABLE %1$I IS 'sqlgrad'$ddl$, stage);
  FOREACH split IN ARRAY '{train,validation,test}'::text[] LOOP
    OPEN examples NO SCROLL FOR EXECUTE format(
      'SELECT nn_as_row(input), target FROM (%s) AS dealt WHERE split = %L AND target IS NOT NULL ORDER BY ordinal, draw, pos',
      query, split);
    batch := 0;
    LOOP
      block := nn_read_block(examples, CASE split WHEN 'train' THEN batch_size ELSE 256 END);
      EXIT WHEN block.input IS NULL;
      EXECUTE format('INSERT INTO %I VALUES ($1, $2, $3, $4, $5)', stage)
      USING split, batch, block.input, CASE split WHEN 'train' THEN nn_transpose(block.input) END, block.target;
      batch := batch + 1;
    END LOOP;
    CLOSE examples;
  END LOOP;
END $$;

-- Runs a version on a query's (input, target), a block at a time, having read the weights once.
CREATE OR REPLACE FUNCTION nn_apply(wanted integer, in_training boolean, query text)
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql ${settings} AS $$
DECLARE
  kind text := (SELECT v.loss FROM nn_version AS v WHERE version = wanted);
  layers nn_version_layer[] := nn_layers(wanted);
  tensors nn_matrix[] := nn_tensors(wanted, 'value', in_training);
  examples refcursor;
  block record;
  outputs nn_matrix;
BEGIN
  PERFORM nn_keep_memory();
  OPEN examples NO SCROLL FOR EXECUTE format('SELECT nn_as_row(input), target FROM (%s) AS examples', query);
  LOOP
    block := nn_read_block(examples, 256);
    EXIT WHEN block.input IS NULL;
    outputs := nn_output(layers, tensors, block.input);
    RETURN QUERY SELECT (unnest(block.target)::real[])[1], unnest(outputs)::real[],
                        (unnest(nn_losses(kind, outputs, block.target))::real[])[1];
  END LOOP;
  CLOSE examples;
END $$;
