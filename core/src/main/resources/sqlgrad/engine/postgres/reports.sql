-- What the commands evaluate, drift, audit and explain give, from the same statements. Nothing here writes, so it runs on a replica.
CREATE OR REPLACE FUNCTION nn_explain_row(model text, "json" anycompatible) RETURNS TABLE (column_name text, value text, contribution float8)
LANGUAGE plpgsql STABLE ROWS 10 ${pinned} SET jit = off AS $body$
DECLARE
  v nn_version := nn_published(model, 'table');
  given jsonb := $2::text::jsonb;
  cells record := nn_json_cells(v.version, given);
  run jsonb := jsonb_build_object('version', v.version, 'numbers', 'CAST(ARRAY[] AS FLOAT8[])',
    'texts', format('CAST(%L AS VARCHAR[])', cells.texts), 'elements', format('CAST(%L AS FLOAT8[])', cells.elements));
BEGIN
  run := run || jsonb_build_object('encoded_row', quote_literal(nn_substitute(run, ${encoded_row})));
  RETURN QUERY EXECUTE format('SELECT column_name::text, value::text, contribution FROM (%s) AS explained',
    nn_substitute(run, CASE v.task WHEN 'anomaly' THEN ${by_alternatives} ELSE ${by_gradients} END))
  USING given, cells.names, cells.keys;
END $body$;

-- The run of a report, with all that its statements read.
CREATE OR REPLACE FUNCTION nn_report_run(report text, model text, source jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE ${pinned} AS $body$
DECLARE
  v nn_version := nn_published(model, CASE WHEN report <> 'metrics' THEN 'table' END);
  run jsonb := source || jsonb_build_object('version', v.version);
  choice record;
BEGIN
  IF v.task = 'anomaly' AND report <> 'drift' THEN
    RAISE 'model "%" has no target to be judged by. Use predict or drift.', model;
  ELSIF v.weights_from = 'onnx' AND v.target_column IS NULL THEN
    IF report <> 'drift' THEN
      EXECUTE nn_substitute(run, ${only_target}) INTO choice;
      PERFORM nn_require(choice.message IS NULL, replace(choice.message, 'Name that with --target', 'Give a query that calls it target'));
      run := run || jsonb_build_object('target', choice.guess, 'target_column', quote_literal(choice.guess));
    END IF;
  ELSIF v.task IN ('classify', 'regress') AND v.target_column IS NULL THEN
    RAISE 'model "%" has not been trained, so it knows no columns.', model;
  END IF;
  run := run || jsonb_build_object('positive_id', format('CAST(%L AS INTEGER)', array_position(nn_labels(v.version), v.positive::text) - 1));
  IF report = 'drift' THEN
    RETURN run;
  END IF;
  run := run || jsonb_build_object('records', nn_substitute(run, ${scored_records}));
  run := run || jsonb_build_object('usable_rows', run -> 'records', 'scores', nn_substitute(run, CASE v.task WHEN 'language' THEN ${scored_texts} ELSE ${scored_rows} END));
  RETURN run || jsonb_build_object('unknown_labels', CASE v.task WHEN 'classify' THEN nn_substitute(run, ${unknown_labels}) END);
END $body$;

CREATE OR REPLACE FUNCTION nn_report_check(report text, run jsonb) RETURNS text LANGUAGE plpgsql STABLE ${pinned} AS $body$
BEGIN
  RETURN nn_substitute(run, CASE report
    ${checks}
  END);
END $body$;

CREATE OR REPLACE FUNCTION nn_report_query(report text, run jsonb) RETURNS text LANGUAGE plpgsql STABLE ${pinned} AS $body$
DECLARE
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = (run -> 'version')::integer);
BEGIN
  IF report = 'metrics' THEN
    run := run || jsonb_build_object('of_interval', CASE WHEN v.loss LIKE '%interval' THEN nn_substitute(run, ${interval_metrics}) ELSE '' END);
    run := run || jsonb_build_object('of_task', nn_substitute(run, CASE v.task
      ${task_metrics}
    END));
  ELSIF report = 'drift' THEN
    run := run || jsonb_build_object('records', nn_substitute(run, ${drift_sample}));
    run := run || jsonb_build_object('sample', (run ->> 'records') || ' AS sample');
  END IF;
  RETURN nn_substitute(run, CASE report
    ${queries}
  END);
END $body$;

CREATE OR REPLACE FUNCTION nn_audit_query(model text, source jsonb, text_column text) RETURNS text LANGUAGE plpgsql STABLE ${pinned} AS $body$
DECLARE
  v nn_version := nn_published(model, 'language');
BEGIN
  RETURN nn_substitute(source || jsonb_build_object('version', v.version, 'text_column', coalesce(text_column,
    (SELECT min(name) FROM nn_source_columns(source) WHERE lower(name) = lower(v.input_column)),
    (SELECT name FROM nn_statement_columns(source) WHERE placeholder = 'row_text'))), ${audit});
END $body$;

-- These keep the caller's search path, in which the names of a source are looked up.
DO $install$ BEGIN PERFORM nn_define($home$
CREATE OR REPLACE FUNCTION nn_report_source(source text) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  relation text := CASE WHEN HOME.nn_is_query(source) THEN HOME.nn_relation(rtrim(source, E'; \t\r\n')) ELSE HOME.nn_address(source) END;
BEGIN
  PERFORM HOME.nn_require(source IS NOT NULL, 'name the source.');
  RETURN jsonb_build_object('relation', relation, 'source_title', CASE WHEN HOME.nn_is_query(source) THEN 'the query' ELSE source END,
                            'source_columns', (SELECT jsonb_agg(c) FROM HOME.nn_columns(relation) AS c), 'examples_to_stage', '');
END $$;

CREATE OR REPLACE FUNCTION nn_report(report text, model text, source text, OUT query text, OUT if_empty text) LANGUAGE plpgsql STABLE AS $$
DECLARE
  run jsonb := HOME.nn_report_run(report, model, HOME.nn_report_source(source));
  fault text;
  usable bigint;
  skipped bigint;
BEGIN
  EXECUTE format('SELECT message, usable, skipped FROM (%s) AS counts', HOME.nn_report_check(report, run)) INTO fault, usable, skipped;
  PERFORM HOME.nn_require(fault IS NULL, fault);
  query := HOME.nn_report_query(report, run || jsonb_build_object('usable', usable, 'skipped', skipped));
  if_empty := format('SELECT %s.nn_fail(message) FROM (%s) AS unknown', HOME_TEXT, run ->> 'unknown_labels');
END $$;

CREATE OR REPLACE FUNCTION nn_evaluate(model text, source text) RETURNS TABLE (metric text, value float8) LANGUAGE plpgsql STABLE ROWS 20 ${unpinned} AS $$
DECLARE
  report record := HOME.nn_report('metrics', model, source);
  metrics text[];
  numbers float8[];
BEGIN
  -- A loop over the rows would forbid a parallel scan.
  EXECUTE format('SELECT array_agg(metric), array_agg(value) FROM (%s) AS metrics', report.query) INTO metrics, numbers;
  IF numbers[1] = 0 THEN
    EXECUTE report.if_empty;
  END IF;
  RETURN QUERY SELECT unnest(metrics), unnest(numbers);
END $$;

CREATE OR REPLACE FUNCTION nn_thresholds(model text, source text) RETURNS TABLE (threshold float8, "precision" float8, recall float8, f1 float8, flagged bigint)
LANGUAGE plpgsql STABLE ROWS 100 ${unpinned} AS $$
DECLARE
  report record := HOME.nn_report('thresholds', model, source);
BEGIN
  RETURN QUERY EXECUTE report.query;
  IF NOT FOUND THEN
    EXECUTE report.if_empty;
  END IF;
END $$;

CREATE OR REPLACE FUNCTION nn_drift(model text, source text)
RETURNS TABLE (column_name varchar, shift float8, missing float8, unseen float8, unreadable float8, drifted boolean) LANGUAGE plpgsql STABLE ROWS 20 ${unpinned} AS $$
BEGIN
  RETURN QUERY EXECUTE (HOME.nn_report('drift', model, source)).query;
END $$;

CREATE OR REPLACE FUNCTION nn_audit(model text, source text, text_column text DEFAULT NULL)
RETURNS TABLE (score float8, unusual boolean, count bigint, token text, expected text, users text, first_seen timestamp, last_seen timestamp,
               text text, shape text, threshold float8, new boolean, reason text) LANGUAGE plpgsql STABLE ROWS 100 ${unpinned} AS $$
BEGIN
  RETURN QUERY EXECUTE format(
    'SELECT score, unusual, count, token::text, expected::text, users::text, first_seen::timestamp, last_seen::timestamp, text, shape, threshold, new, reason FROM (%s) AS audit',
    HOME.nn_audit_query(model, HOME.nn_report_source(source), text_column));
END $$
$home$); END $install$;
