-- Stores a run's version, with the options that it was given.
CREATE OR REPLACE FUNCTION nn_begin(name text, options jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  wanted integer := nextval('nn_version_id');
BEGIN
  PERFORM nn_require(btrim(name) <> '', 'a model needs a name.');
  ${train/begin.sql}
  INSERT INTO nn_version_option
  SELECT wanted, key, 0, CASE WHEN jsonb_typeof(value) <> 'array' THEN value #>> '{}' END FROM jsonb_each(options) WHERE value <> 'null'
  UNION ALL
  SELECT wanted, key, place, coalesce(element, '0')
  FROM jsonb_each(options), jsonb_array_elements_text(CASE jsonb_typeof(value) WHEN 'array' THEN value END) WITH ORDINALITY AS list (element, place);
  UPDATE nn_version_option AS given SET value = lower(value) FROM nn_option AS o WHERE version = wanted AND o.name = given.name AND type IN ('choice', 'chance');
  RETURN jsonb_build_object('version', wanted);
END $$;

-- Everything before the first step, as Run does it in Java. NULL if there is nothing to do.
CREATE OR REPLACE FUNCTION nn_prepare(name text, options jsonb, source text, test text) RETURNS jsonb
LANGUAGE plpgsql ${pinned} SET jit = off SET intervalstyle = postgres AS $body$
DECLARE
  run jsonb := nn_phase_start(nn_begin(name, options || jsonb_build_object('source', source, 'test', test)));
  wanted integer := run -> 'version';
BEGIN
  IF nn_option_value(wanted, 'source') IS NOT NULL THEN
    run := nn_reading(run, nn_address(nn_option_value(wanted, 'source')), options ->> 'source');
    UPDATE nn_version_option AS given SET value = run -> 'source_columns' -> nn_column_number(run, value) - 1 ->> 'name'
    FROM nn_option AS o WHERE version = wanted AND o.name = given.name AND type IN ('column', 'columns') AND value IS NOT NULL;
    run := nn_phase_columns(nn_phase_labels(nn_phase_text(nn_phase_task(nn_phase_open(run)))));
  END IF;
  run := nn_phase_plan(run);
  IF nn_option_value(wanted, 'test') IS NOT NULL THEN
    run := nn_phase_test(nn_reading(run, nn_address(nn_option_value(wanted, 'test')), options ->> 'test'));
  END IF;
  run := nn_phase_ready(nn_phase_baseline(run));
  IF run ? 'examples_to_stage' THEN
    PERFORM nn_stage(wanted, nn_placeholder(run, 'ordered_examples'));
    PERFORM nn_phase_staged(run), nn_notify(nn_substitute(run, ${run_training_notice}));
  END IF;
  PERFORM nn_drop_scratch(run);
  RETURN CASE WHEN run IS NOT NULL THEN jsonb_build_object('version', wanted) END;
END $body$;

-- Takes steps for a while, and scores the epoch if they end it. Gives whether there are more to take, or else why not.
CREATE OR REPLACE FUNCTION nn_advance(run jsonb, OUT goes_on boolean, OUT failure text) LANGUAGE plpgsql ${pinned} SET jit = off AS $body$
DECLARE
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = (run -> 'version')::integer);
  last_step bigint;
  stride record;
  verdict record;
BEGIN
  EXECUTE 'SELECT ' || nn_substitute(run, ${run_last_step}) INTO last_step;
  goes_on := v.steps < last_step;
  IF NOT goes_on THEN
    RETURN;
  END IF;
  stride := nn_steps(v.version, last_step - v.steps, ${seconds});
  v.steps := v.steps + stride.taken;
  IF stride.diverged THEN
    EXECUTE nn_substitute(run, ${run_diverged}) INTO verdict;
    IF verdict.discarded = 1 THEN
      EXECUTE nn_substitute(run, ${discard});
    END IF;
    goes_on := FALSE;
    failure := format('the loss diverged at step %s. %s', v.steps, nn_as_arguments(verdict.advice));
  ELSIF v.steps = last_step OR (v.steps - v.prior_steps) % v.batches = 0 THEN
    PERFORM nn_phase_epoch(run);
    PERFORM nn_notify(nn_substitute(run, ${run_epoch_summary}));
  END IF;
END $body$;

CREATE OR REPLACE FUNCTION nn_finish(run jsonb, name text) RETURNS void LANGUAGE plpgsql STRICT ${pinned} SET jit = off AS $$
BEGIN
  run := nn_phase_publish(nn_phase_judge(run));
  IF run IS NOT NULL THEN
    PERFORM nn_drop_scratch(run), nn_refresh_views(name);
  END IF;
END $$;

-- What the server says, in its own language, to a COMMIT inside a caller's transaction.
CREATE OR REPLACE FUNCTION nn_commit_error() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  COMMIT;
EXCEPTION WHEN invalid_transaction_termination THEN
  RETURN SQLERRM;
END $$;

-- A whole run, which commits at each checkpoint.
DO $install$ BEGIN PERFORM nn_define($home$
CREATE OR REPLACE PROCEDURE nn_train_with(routine text, model text, options jsonb) LANGUAGE plpgsql AS $$
DECLARE
  lease uuid;
  run jsonb;
  goes_on boolean;
  failure text;
BEGIN
  BEGIN
    COMMIT; -- It always fails in this block, and the message shows whether it would outside.
  EXCEPTION WHEN invalid_transaction_termination THEN
    PERFORM HOME.nn_require(SQLERRM <> HOME.nn_commit_error(), routine ||
      ' commits at each checkpoint, so it cannot run inside a transaction or a function. Send the CALL alone, with autocommit on');
  END;
  PERFORM HOME.nn_require(model IS NOT NULL, 'a model needs a name.');
  lease := HOME.nn_claim(model);
  run := HOME.nn_prepare(model, options, HOME.nn_address(options ->> 'source'), HOME.nn_address(options ->> 'test'));
  goes_on := run IS NOT NULL;
  WHILE goes_on LOOP
    PERFORM HOME.nn_renew(lease);
    COMMIT;
    PERFORM HOME.nn_renew(lease);
    SELECT * INTO goes_on, failure FROM HOME.nn_advance(run);
  END LOOP;
  PERFORM HOME.nn_finish(run, model) WHERE failure IS NULL;
  PERFORM HOME.nn_release(lease);
  IF failure IS NOT NULL THEN
    COMMIT;
    RAISE '%', failure;
  END IF;
END $$;

-- All that `sqlgrad train` does. `shuffle => false` is another way to say `no_shuffle => true`.
CREATE OR REPLACE PROCEDURE nn_fit(
  model text,
  ${arguments},
  shuffle boolean DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
  options jsonb := (SELECT to_jsonb(given) FROM (SELECT ${options}) AS given);
BEGIN
  CALL HOME.nn_train_with('nn_fit', model, options || jsonb_build_object('no_shuffle', coalesce(no_shuffle, NOT shuffle)));
END $$;

-- Trains a model further. Its epochs and steps count from where the model is. Given neither, it takes one epoch.
CREATE OR REPLACE PROCEDURE nn_train(
  model text, source regclass, input_column text DEFAULT NULL, label_column text DEFAULT NULL,
  epochs integer DEFAULT NULL, steps bigint DEFAULT NULL, batch integer DEFAULT NULL, lr float8 DEFAULT NULL,
  schedule text DEFAULT NULL, shuffle boolean DEFAULT TRUE, validation float8 DEFAULT 0, test regclass DEFAULT NULL
) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM HOME.nn_published(model, NULL);
  CALL HOME.nn_train_with('nn_train', model, jsonb_build_object(
    'resume', TRUE, 'source', source, 'new_input', input_column, 'new_target', label_column, 'more_epochs', coalesce(epochs, 1), 'by_steps', epochs IS NULL AND steps IS NOT NULL,
    'more_steps', steps, 'batch', batch, 'lr', lr, 'schedule', schedule, 'no_shuffle', NOT shuffle, 'validation', validation, 'test', test));
END $$
$home$); END $install$;
