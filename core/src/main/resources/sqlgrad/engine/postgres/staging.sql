CREATE OR REPLACE FUNCTION nn_as_row(input nn_vector) RETURNS nn_vector IMMUTABLE RETURN input;
CREATE OR REPLACE FUNCTION nn_as_row(input real[]) RETURNS nn_vector IMMUTABLE RETURN input::nn_vector;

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

-- The rows of the last layer, from 1, that a batch's softmax has, the correction of each, and the targets as places among them.
CREATE OR REPLACE FUNCTION nn_sample(wanted integer, negatives integer, number integer, wanted_ids real[], OUT sampled integer[], OUT corrections nn_matrix, OUT target nn_matrix)
LANGUAGE plpgsql STABLE AS $$
DECLARE
  numbers float8[];
BEGIN
  SELECT array_agg(id + 1 ORDER BY id), array_agg(correction ORDER BY id) INTO sampled, numbers FROM (
    ${train/sampled_tokens.sql}
  ) AS tokens;
  corrections := ARRAY(SELECT nn_fill(unnest(numbers), 1));
  target := ARRAY(SELECT nn_fill(coalesce(width_bucket(id::integer + 1, sampled), 0) - 1, 1) FROM unnest(wanted_ids) AS id);
END $$;

-- The batch of a given number. A process that makes the batches from `first` to `last` asks for each in turn, and they
-- come from one cursor of its own over (input, targets, size).
CREATE OR REPLACE FUNCTION nn_next_batch(
  recipe nn_version_recipe, bottom nn_sized_layer, query text, first integer, last integer, number integer,
  OUT input nn_matrix, OUT targets real[], OUT input_t nn_matrix, OUT target nn_matrix, OUT touched integer[], OUT sampled integer[], OUT correction nn_matrix
) LANGUAGE plpgsql PARALLEL SAFE COST 100000 AS $$
DECLARE
  examples refcursor := format('nn_batches_%s_%s', recipe.version, first);
BEGIN
  IF number = first THEN
    PERFORM nn_keep_memory();
    OPEN examples NO SCROLL FOR EXECUTE query;
  END IF;
  SELECT * INTO input, targets, target FROM nn_read_block(examples, -1);
  IF number = last THEN
    CLOSE examples;
  END IF;
  IF bottom.kind = 'embedding_bag' OR recipe.negatives > 0 THEN
    SELECT * INTO touched, input FROM nn_renumber(input, CASE bottom.kind WHEN 'embedding_bag' THEN bottom.inputs ELSE 0 END);
  END IF;
  IF recipe.negatives > 0 THEN
    SELECT * INTO sampled, correction, target FROM nn_sample(recipe.version, recipe.negatives, number, targets);
  END IF;
  IF nn_looks_up(bottom) THEN
    input := nn_in_basis(recipe.version, input);
  ELSIF bottom.layer > 0 THEN
    input_t := nn_transpose(input);
  END IF;
END $$;

-- A query for the batches of some training examples, with a branch for each of some parts. A part is a range of draws.
CREATE OR REPLACE FUNCTION nn_batches(batches bigint, batch_size integer, examples text, parts integer) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  firsts integer[] := ARRAY(SELECT batches * generate_series(0, parts) / parts);
  cuts float8[];
BEGIN
  IF parts > 1 THEN
    EXECUTE format('SELECT array_agg(draw ORDER BY draw) FROM (SELECT draw, row_number() OVER (ORDER BY draw) - 1 AS place FROM (%s) AS examples) AS placed
                    WHERE place %% $1 = 0 AND place / $1 = ANY ($2)', examples) INTO cuts USING batch_size, firsts;
  END IF;
  RETURN (
    SELECT string_agg(format(
      'SELECT batch, nn_next_batch($1, $2, %L, %2$s, %3$s, batch) AS made FROM generate_series(%2$s, %3$s) AS batch',
      format('SELECT nn_as_row(input), targets, coalesce(packed, %s) FROM (%s) AS examples WHERE %s ORDER BY ordinal, draw, pos', batch_size, examples,
             CASE parts WHEN 1 THEN 'TRUE' ELSE format('draw >= %L::float8 AND draw < %L::float8', cuts[k], coalesce(cuts[k + 1], 1)) END),
      firsts[k], firsts[k + 1] - 1), ' UNION ALL ')
    FROM generate_series(1, parts) AS k);
END $$;

-- Puts a query's training examples into batches, in a table that only its owner can read. Each
-- held-out example has a row of its own.
CREATE OR REPLACE FUNCTION nn_stage(wanted integer, query text) RETURNS void
LANGUAGE plpgsql ${settings} SET client_min_messages = warning SET default_toast_compression = pglz SET parallel_leader_participation = off AS $$
DECLARE
  stage text := 'nn_stage_' || wanted;
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = wanted);
  recipe nn_version_recipe := (SELECT r FROM nn_version_recipe AS r WHERE version = wanted);
  bottom nn_sized_layer := (nn_layers(wanted))[1];
  staged bigint := coalesce(recipe.staged_batches, v.batches);
  -- Workers can fill a table only as it is made, and then its values are compressed. Only lz4 is quick enough.
  parts integer := CASE
    WHEN v.task <> 'language' AND recipe.shuffle AND nn_catches_in_parallel() AND nn_option_value(wanted, 'test') IS NULL
     AND EXISTS (SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals))
    THEN nn_clamp(least(staged * recipe.batch / 2000, staged), 1, ${train/engine_workers.sql}) ELSE 1 END;
  batches text := format('SELECT %L::text AS split, batch, (made).* FROM (%s OFFSET 0) AS batches', 'train',
                         nn_batches(staged, recipe.batch, format('SELECT * FROM (%s) AS dealt WHERE split = %L', query, 'train'), parts));
BEGIN
  PERFORM nn_compile(wanted);
  PERFORM set_config('default_toast_compression', 'lz4', TRUE) WHERE parts > 1;
  EXECUTE format('DROP TABLE IF EXISTS %1$I; CREATE UNLOGGED TABLE %1$I WITH (parallel_workers = %2$s) AS %3$s WITH %4$s DATA',
                 stage, recipe.shares - 1, batches, CASE parts WHEN 1 THEN 'NO' END) USING recipe, bottom;
  EXECUTE format($ddl$
    ALTER TABLE %1$I ADD PRIMARY KEY (split, batch), ALTER input SET STORAGE EXTERNAL, ALTER input_t SET STORAGE EXTERNAL, ENABLE ROW LEVEL SECURITY;
    COMMENT ON TABLE %1$I IS 'sqlgrad';
    INSERT INTO %1$I SELECT split, row_number() OVER (), ARRAY[nn_as_row(input)], targets FROM (%2$s) AS dealt WHERE split <> 'train'$ddl$, stage, query);
  PERFORM nn_revoke_default_grants(stage::regclass, '{SELECT}');
  IF parts = 1 THEN
    EXECUTE format('INSERT INTO %I %s', stage, batches) USING recipe, bottom;
  END IF;
  -- Its plan holds the statistics of the folds, which are about to go. Publishing writes it anew.
  EXECUTE coalesce('DROP FUNCTION nn_encoder_' || nn_routine_slot('encoder', wanted), '');
END $$;
