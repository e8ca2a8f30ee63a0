CREATE OR REPLACE FUNCTION nn_moved(stored anyelement, version integer) RETURNS anyelement
LANGUAGE sql AS $$ SELECT jsonb_populate_record(stored, jsonb_build_object('version', version)) $$;

-- Copies a published version into a new one that goes on from it, and stages its examples.
CREATE OR REPLACE FUNCTION nn_fork(
  name text, source regclass, input_name text, label_name text, more_epochs integer, new_batch integer,
  new_lr float8, new_schedule text, shuffled boolean, validation float8, test regclass
) RETURNS nn_version LANGUAGE plpgsql SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
  v nn_version := nn_published(name, NULL);
  parent integer := v.version;
  records text[];
  held_out bigint;
  examples text;
  scale float8;
BEGIN
  SELECT coalesce(input_name, v.input_column), coalesce(label_name, v.target_column), more_epochs,
         coalesce(new_batch, v.batch), coalesce(new_lr, v.lr), coalesce(new_schedule, v.schedule), shuffled
  INTO v.input_column, v.target_column, v.epochs, v.batch, v.lr, v.schedule, v.shuffle;
  PERFORM nn_check_recipe(v),
          nn_require(v.epochs >= 1, 'epochs must be 1 or more'),
          nn_require(validation >= 0 AND validation < 1, 'validation must be at least 0 and below 1'),
          nn_require(v.task = 'language' OR (v.target_column IS NOT NULL AND (v.input_column IS NULL) = (v.input_scale IS NULL)),
                     CASE WHEN v.input_scale IS NULL THEN 'this model finds its own columns, so name no input column'
                          ELSE 'name the input column and the label column' END),
          nn_sweep(v.model);
  v.version := nextval('nn_version_id');
  v.created_at := now();
  v.prior_steps := v.steps;
  v.kept_epoch := NULL;
  v.prior_epochs := (SELECT count(*) FROM nn_version_epoch WHERE version = parent);
  INSERT INTO nn_version_layer SELECT (nn_moved(t, v.version)).* FROM nn_version_layer AS t WHERE version = parent;
  INSERT INTO nn_version_label SELECT v.version, id, label, freq FROM nn_version_label WHERE version = parent;
  INSERT INTO nn_version_epoch SELECT (nn_moved(t, v.version)).* FROM nn_version_epoch AS t WHERE version = parent;
  INSERT INTO nn_version_feature SELECT (nn_moved(t, v.version)).* FROM nn_version_feature AS t WHERE version = parent AND v.input_column IS NULL;
  INSERT INTO nn_version_input SELECT v.version, j, feature, raw, start, stop, low, high, blank, typical
  FROM nn_version_input WHERE version = parent AND v.input_column IS NULL;
  INSERT INTO nn_checkpoint SELECT v.version, layer, parameter, slot, i, elements FROM nn_version_tensor WHERE version = parent;

  records := ARRAY[nn_copy_records(v, source, 'train')];
  EXECUTE format('SELECT round((count(*) * $1)::numeric) FROM %I', records[1]) INTO held_out USING validation;
  EXECUTE format($sql$
    ${split}
  $sql$, records[1]) USING v.seed, held_out;
  IF v.input_scale IS NOT NULL THEN
    scale := nn_measure(v, source, records[1]);
    v.input_scale := CASE WHEN v.steps = 0 THEN scale ELSE v.input_scale END;
    INSERT INTO nn_version_feature
    VALUES (v.version, 1, v.input_column, 'vector', 'divided by its largest absolute value', 1, (nn_layers(v.version))[1].inputs);
    ${vector_inputs}
  END IF;
  IF v.task = 'language' THEN
    INSERT INTO nn_version_shape SELECT v.version, shape, s.held_out FROM nn_version_shape AS s WHERE version = parent;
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
  PERFORM nn_require(v.examples > 0, format('validation leaves no row of %s to train on', source));
  IF test IS NOT NULL THEN
    records[2] := nn_copy_records(v, test, 'test');
    PERFORM nn_measure(v, test, records[2]) WHERE v.input_scale IS NOT NULL;
    examples := format('(%s) UNION ALL (%s)', examples, nn_examples(v, records[2]));
  END IF;

  INSERT INTO nn_version VALUES (v.*);
  PERFORM nn_stage(v.version, v.batch, format($sql$
    ${deal}
  $sql$, examples, v.seed));
  EXECUTE format('DROP TABLE %s', array_to_string(records, ', '));
  RETURN v;
END $$;

-- Scores the latest epoch on the held-out splits, and reports it.
CREATE OR REPLACE FUNCTION nn_end_epoch(v nn_version) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
  e nn_version_epoch := (SELECT e FROM nn_version_epoch AS e WHERE version = v.version ORDER BY epoch DESC LIMIT 1);
  split text;
BEGIN
  FOREACH split IN ARRAY '{validation,test}'::text[] LOOP
    EXECUTE format($sql$
      ${record_score}
      RETURNING e.*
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
  batches bigint;
  total bigint;
  done bigint := 0;
  progress record;
BEGIN
  COMMIT; -- Fails before anything is done if the caller has a transaction open.
  lease := HOME.nn_claim(model);
  v := HOME.nn_fork(model, source, input_column, label_column, epochs, batch, lr, schedule, shuffle, validation, test);
  batches := (v.examples + v.batch - 1) / v.batch;
  total := least(batches * epochs, steps);
  WHILE done < total LOOP
    PERFORM HOME.nn_renew(lease);
    COMMIT;
    PERFORM HOME.nn_renew(lease);
    progress := HOME.nn_steps(v.version, total - done, 2);
    done := done + progress.taken;
    IF progress.diverged THEN
      PERFORM HOME.nn_sweep(model), HOME.nn_release(lease);
      COMMIT;
      RAISE 'the loss diverged at step %, so model "%" stays as it was. Try an lr below %', done, model, v.lr;
    ELSIF done % batches = 0 OR done = total THEN
      PERFORM HOME.nn_end_epoch(v);
    END IF;
  END LOOP;
  PERFORM HOME.nn_publish(v), HOME.nn_release(lease);
END $$ $procedure$, 'HOME', quote_ident(current_schema())); END $install$;
