CREATE OR REPLACE FUNCTION nn_as_row(input nn_vector) RETURNS nn_vector IMMUTABLE RETURN input;
CREATE OR REPLACE FUNCTION nn_as_row(input float8[]) RETURNS nn_vector IMMUTABLE RETURN nn_pack(input);

-- The next examples of a cursor over (input, targets, size); NULL when there are no more. In the column
-- `target`, a filler stands for each NULL.
CREATE OR REPLACE FUNCTION nn_read_block(
  examples refcursor, filler real, OUT input nn_matrix, OUT targets real[], OUT target nn_matrix
) LANGUAGE plpgsql AS $$
DECLARE
  inputs nn_vector[];
  line nn_vector;
  wanted real[];
  size integer;
BEGIN
  LOOP
    FETCH examples INTO line, wanted, size;
    EXIT WHEN NOT FOUND;
    inputs := array_append(inputs, line);
    targets := targets || wanted;
    EXIT WHEN cardinality(inputs) = size;
  END LOOP;
  input := inputs;
  target := ARRAY(SELECT ARRAY[coalesce(t, filler)]::nn_vector FROM unnest(targets) AS t);
END $$;

-- The rows of the embedding, from 1, that a batch touches, and its input with each id as a place among those.
-- The first row is always one of them, so that there is never none.
CREATE OR REPLACE FUNCTION nn_renumber(given nn_matrix, numbers integer, OUT touched integer[], OUT input nn_matrix) LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  ids integer[] := ARRAY(SELECT 0 UNION SELECT unnest((unnest(given)::real[])[numbers + 1:])::integer ORDER BY 1);
BEGIN
  touched := ARRAY(SELECT unnest(ids) + 1);
  input := ARRAY(SELECT (line[:numbers] || ARRAY(SELECT (width_bucket(unnest(line[numbers + 1:])::integer, ids) - 1)::real))::nn_vector
                 FROM (SELECT unnest(given)::real[] AS line) AS lines);
END $$;

-- Puts a query's training examples into batches, in a table that only its owner can read. Each
-- held-out example has a row of its own.
CREATE OR REPLACE FUNCTION nn_stage(version integer, batch_size integer, query text) RETURNS void
LANGUAGE plpgsql ${settings} SET client_min_messages = warning AS $$
DECLARE
  stage text := 'nn_stage_' || version;
  examples refcursor;
  block record;
  batch integer := 0;
  bottom nn_sized_layer := (nn_layers(version))[1];
  touched integer[];
BEGIN
  PERFORM nn_keep_memory();
  EXECUTE format($ddl$
    DROP TABLE IF EXISTS %1$I;
    CREATE UNLOGGED TABLE %1$I (
      split text, batch integer, input nn_matrix, targets real[], input_t nn_matrix, target nn_matrix, touched integer[], PRIMARY KEY (split, batch));
    ALTER TABLE %1$I ALTER input SET STORAGE EXTERNAL, ALTER input_t SET STORAGE EXTERNAL, ENABLE ROW LEVEL SECURITY;
    COMMENT ON TABLE %1$I IS 'sqlgrad';
    INSERT INTO %1$I
    SELECT split, row_number() OVER (), ARRAY[nn_as_row(input)], targets FROM (%2$s) AS shuffled WHERE split <> 'train'$ddl$, stage, query);
  PERFORM nn_revoke_default_grants(stage::regclass, '{SELECT}');
  OPEN examples NO SCROLL FOR EXECUTE format(
    'SELECT nn_as_row(input), targets, coalesce(packed, %s) FROM (%s) AS shuffled WHERE split = %L ORDER BY ordinal, draw, pos',
    batch_size, query, 'train');
  LOOP
    block := nn_read_block(examples, -1);
    EXIT WHEN block.input IS NULL;
    IF bottom.kind = 'embedding_bag' THEN
      SELECT * INTO touched, block.input FROM nn_renumber(block.input, bottom.inputs);
    END IF;
    EXECUTE format('INSERT INTO %I VALUES (%L, $1, $2, $3, $4, $5, $6)', stage, 'train')
    USING batch, block.input, block.targets, CASE WHEN bottom.layer > 0 THEN nn_transpose(block.input) END, block.target, touched;
    batch := batch + 1;
  END LOOP;
  CLOSE examples;
END $$;

-- Runs a version on a query's (input, targets), a block at a time, having read the weights once.
-- The query's names are looked up in the caller's search path.
CREATE OR REPLACE FUNCTION nn_apply(wanted integer, in_training boolean, query text, path text DEFAULT current_setting('search_path'))
RETURNS TABLE (target real, output real[], loss real) LANGUAGE plpgsql ${settings} AS $$
DECLARE
  kind text := (SELECT v.loss FROM nn_version AS v WHERE version = wanted);
  layers nn_sized_layer[] := nn_layers(wanted);
  tensors nn_matrix[] := nn_tensors(wanted, 'value', in_training);
  examples refcursor;
  block record;
  outputs nn_matrix;
  own_path text := current_setting('search_path');
BEGIN
  PERFORM nn_keep_memory();
  query := format('SELECT %I.nn_as_row(input), targets, %s FROM (%s) AS examples',
                  current_schema(), CASE WHEN nn_takes_sequences(layers[1]) THEN 1 ELSE 256 END, query);
  PERFORM set_config('search_path', path, TRUE);
  OPEN examples NO SCROLL FOR EXECUTE query;
  PERFORM set_config('search_path', own_path, TRUE);
  LOOP
    block := nn_read_block(examples, 0);
    EXIT WHEN block.input IS NULL;
    outputs := nn_output(layers, tensors, block.input);
    RETURN QUERY
    SELECT * FROM (SELECT unnest(block.targets) AS known, unnest(outputs)::real[],
                          (unnest(nn_losses(kind, outputs, block.target))::real[])[1]) AS scored
    WHERE known IS NOT NULL;
  END LOOP;
  CLOSE examples;
END $$;
