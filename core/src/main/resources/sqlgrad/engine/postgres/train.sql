CREATE OR REPLACE FUNCTION nn_unfinished(name text) RETURNS nn_version LANGUAGE sql ${pinned} AS $$
  SELECT * FROM nn_version WHERE version IN (
    ${unfinished})
$$;

-- The version to train: one that was interrupted, or else a copy of the published one.
CREATE OR REPLACE FUNCTION nn_fork(name text) RETURNS nn_version LANGUAGE plpgsql AS $$
DECLARE
  v nn_version := nn_published(name, NULL);
  interrupted nn_version := nn_unfinished(name);
  child integer;
BEGIN
  IF interrupted.origin <> v.origin THEN
    RAISE 'a run that was to replace model "%" was interrupted. Finish it with sqlgrad train --resume', name;
  ELSIF interrupted.origin = v.origin THEN
    DELETE FROM nn_version_tensor WHERE version = interrupted.version;
    interrupted.kept_epoch := NULL;
    RETURN interrupted;
  END IF;
  child := nextval('nn_version_id');
  ${fork}
  UPDATE nn_version SET source = NULL WHERE version = child RETURNING * INTO v;
  RETURN v;
END $$;

-- Plans a model's next epochs and stages their examples. The call that was interrupted, made again,
-- goes on from where it stopped.
CREATE OR REPLACE FUNCTION nn_prepare(
  name text, source regclass, input_name text, label_name text, more_epochs integer, new_batch integer,
  new_lr float8, new_schedule text, shuffled boolean, validation float8, test regclass
) RETURNS nn_version LANGUAGE plpgsql ${pinned} SET jit = off SET intervalstyle = postgres AS $$
DECLARE
  v nn_version := nn_fork(name);
  again boolean := v.source = nn_qualified(source) AND v.epochs = more_epochs;
  old_batches bigint := nn_batches(v);
  records text[];
  held_out bigint;
  counted bigint;
  examples text;
  scale float8;
BEGIN
  SELECT nn_qualified(source), nn_qualified(test), validation, NULL INTO v.source, v.test_source, v.validation, v.split_by;
  SELECT coalesce(input_name, v.input_column), coalesce(label_name, v.target_column), more_epochs,
         coalesce(new_batch, v.batch), coalesce(new_lr, v.lr), coalesce(new_schedule, v.schedule), shuffled
  INTO v.input_column, v.target_column, v.epochs, v.batch, v.lr, v.schedule, v.shuffle;
  PERFORM nn_check_recipe(v),
          nn_require(v.epochs >= 1, 'epochs must be 1 or more'),
          nn_require(validation >= 0 AND validation < 1, 'validation must be at least 0 and below 1'),
          nn_require(v.task = 'language' OR (v.target_column IS NOT NULL AND (v.input_column IS NULL) = (v.input_scale IS NULL)),
                     CASE WHEN v.input_scale IS NULL THEN 'this model finds its own columns, so name no input column'
                          ELSE 'name the input column and the label column' END);

  records := ARRAY[nn_copy_records(v, source, 'train')];
  EXECUTE format('SELECT round((count(*) * $1)::numeric) FROM %I', records[1]) INTO held_out USING validation;
  EXECUTE format($sql$
    ${split}
  $sql$, records[1]) USING v.seed, held_out;
  EXECUTE format('SELECT count(*) FROM %I WHERE split = ''train''', records[1]) INTO counted;
  PERFORM nn_require(counted > 0, format('validation leaves no row of %s to train on', source));
  IF v.task <> 'language' THEN
    EXECUTE format('SELECT count(DISTINCT label) FROM %I WHERE split = ''train''', records[1]) INTO counted;
    PERFORM nn_require(counted > 1, format('column "%s" of %s has only one value in the training rows, so there is nothing to learn', v.target_column, source));
  END IF;
  IF v.input_scale IS NOT NULL THEN
    scale := nn_measure(v, source, records[1]);
    v.input_scale := CASE WHEN v.steps = 0 THEN scale ELSE v.input_scale END;
    DELETE FROM nn_version_feature WHERE version = v.version;
    DELETE FROM nn_version_input WHERE version = v.version;
    INSERT INTO nn_version_feature
    VALUES (v.version, 1, v.input_column, 'vector', 'divided by its largest absolute value', 1, (nn_layers(v.version))[1].inputs);
    ${vector_inputs}
  END IF;
  IF v.task = 'language' THEN
    EXECUTE format($sql$
      ${remember_shapes}
    $sql$, records[1]) USING v.version;
  ELSIF v.task = 'classify' THEN
    PERFORM nn_fit_labels(v, records[1]);
    v.target_type := coalesce(v.target_type, CASE nn_type_category(nn_column(source, v.target_column))
      WHEN 'N' THEN CASE WHEN array_to_string(nn_labels(v.version), '') ~ '^[-0-9]*$' THEN 'bigint' ELSE 'float8' END
      WHEN 'B' THEN 'boolean' ELSE 'varchar' END);
    v.positive := (SELECT label FROM (
      ${positive}
    ) AS chosen WHERE applies);
  END IF;
  examples := nn_examples(v, records[1]);
  EXECUTE format('SELECT count(*) FROM (%s) AS examples WHERE split = ''train''', examples) INTO v.examples;
  IF test IS NOT NULL THEN
    records[2] := nn_copy_records(v, test, 'test');
    PERFORM nn_measure(v, test, records[2]) WHERE v.input_scale IS NOT NULL;
    examples := format('(%s) UNION ALL (%s)', examples, nn_examples(v, records[2]));
  END IF;

  v.prior_steps := v.steps - CASE WHEN again THEN (v.steps - v.prior_steps) * nn_batches(v) / old_batches ELSE 0 END;
  v.prior_epochs := CASE WHEN again THEN v.prior_epochs ELSE (SELECT coalesce(max(epoch), 0) FROM nn_version_epoch WHERE version = v.version) END;
  PERFORM nn_require_room(v);
  DELETE FROM nn_version WHERE version = v.version;
  INSERT INTO nn_version VALUES (v.*);
  examples := format($sql$
    ${deal}
  $sql$, examples, v.seed);
  IF nn_takes_sequences((nn_layers(v.version))[1]) THEN
    examples := format($sql$
      ${pack}
    $sql$, examples, v.batch);
  END IF;
  PERFORM nn_stage(v.version, v.batch, examples);
  EXECUTE format('DROP TABLE %s', array_to_string(records, ', '));
  RETURN v;
END $$;

-- Scores the latest epoch on the held-out splits, and reports it.
CREATE OR REPLACE FUNCTION nn_end_epoch(v nn_version) RETURNS void LANGUAGE plpgsql ${pinned} SET jit = off AS $$
DECLARE
  e nn_version_epoch := (SELECT e FROM nn_version_epoch AS e WHERE version = v.version ORDER BY epoch DESC LIMIT 1);
  split text;
BEGIN
  FOREACH split IN ARRAY '{validation,test}'::text[] LOOP
    EXECUTE format($sql$
      ${record_score}
      RETURNING nn_version_epoch.*
    $sql$, split) INTO e
    USING v.version, e.epoch, format($sql$${staged}$sql$, 'nn_stage_' || v.version, split);
  END LOOP;
  RAISE NOTICE '%', concat_ws('  ',
    format('epoch %s/%s', e.epoch, v.prior_epochs + v.epochs),
    'loss ' || round(e.loss::numeric, 4),
    'validation loss ' || round(e.validation_loss::numeric, 4),
    'accuracy ' || round(100 * e.validation_accuracy::numeric, 2) || '%',
    'test loss ' || round(e.test_loss::numeric, 4),
    'accuracy ' || round(100 * e.test_accuracy::numeric, 2) || '%',
    round(e.elapsed_ms::numeric / 1000, 1) || ' s');
END $$;

-- A view names the labels and the columns that it was made with, so a change to them ends its use.
CREATE OR REPLACE FUNCTION nn_finish(v nn_version) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  parent nn_version := nn_published(v.model, NULL);
BEGIN
  UPDATE nn_version SET origin = version
  WHERE version = v.version AND (nn_labels(version), input_column) IS DISTINCT FROM (nn_labels(parent.version), parent.input_column);
  PERFORM nn_publish(v);
END $$;

-- What the server says, in its own language, to a COMMIT inside a caller's transaction.
CREATE OR REPLACE FUNCTION nn_commit_error() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  COMMIT;
EXCEPTION WHEN invalid_transaction_termination THEN
  RETURN SQLERRM;
END $$;

-- Trains a model further, committing at each checkpoint. A procedure that commits can have no SET
-- clause, so its body is given the schema's name instead.
DO $install$ BEGIN EXECUTE replace($procedure$
CREATE OR REPLACE PROCEDURE nn_train(
  model text, source regclass, input_column text DEFAULT NULL, label_column text DEFAULT NULL,
  epochs integer DEFAULT 1, steps bigint DEFAULT NULL, batch integer DEFAULT NULL, lr float8 DEFAULT NULL,
  schedule text DEFAULT NULL, shuffle boolean DEFAULT TRUE, validation float8 DEFAULT 0, test regclass DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
  lease uuid;
  v HOME.nn_version;
  resumed boolean;
  total bigint;
  done bigint;
  progress record;
BEGIN
  BEGIN
    COMMIT; -- It always fails in this block, and the message shows whether it would outside.
  EXCEPTION WHEN invalid_transaction_termination THEN
    PERFORM HOME.nn_require(SQLERRM <> HOME.nn_commit_error(),
      'nn_train commits at each checkpoint, so it cannot run inside a transaction or a function. Send the CALL alone, with autocommit on');
  END;
  PERFORM HOME.nn_require(steps IS NULL OR steps >= 0, 'steps must be 0 or more');
  lease := HOME.nn_claim(model);
  resumed := (HOME.nn_unfinished(model)).version IS NOT NULL;
  v := HOME.nn_prepare(model, source, input_column, label_column, epochs, batch, lr, schedule, shuffle, validation, test);
  total := least(HOME.nn_batches(v) * epochs, steps);
  done := v.steps - v.prior_steps;
  IF resumed THEN
    RAISE NOTICE 'going on from the checkpoint of an interrupted run, at step %', v.steps;
  END IF;
  WHILE done < total LOOP
    PERFORM HOME.nn_renew(lease);
    COMMIT;
    PERFORM HOME.nn_renew(lease);
    progress := HOME.nn_steps(v.version, total - done, 2);
    done := done + progress.taken;
    IF progress.diverged THEN
      PERFORM HOME.nn_sweep(model) WHERE NOT resumed;
      PERFORM HOME.nn_release(lease);
      COMMIT;
      RAISE 'the loss diverged at step %, so model "%" stays as it was. Try an lr below %', done, model, v.lr;
    ELSIF done % HOME.nn_batches(v) = 0 OR done = total THEN
      PERFORM HOME.nn_end_epoch(v);
    END IF;
  END LOOP;
  PERFORM HOME.nn_finish(v), HOME.nn_release(lease);
END $$ $procedure$, 'HOME', quote_ident(current_schema())); END $install$;
