CREATE OR REPLACE FUNCTION nn_view_opening(model text) RETURNS text STABLE
RETURN ${opening} || nn_quoted(current_schema()) || '.' || nn_quoted(model) || ' on the rows of ';

-- Each view says in its comment what it was made from, and which signature it suits. Anyone can write
-- such a comment, so a query there counts only if the view's owner may train models too.
CREATE OR REPLACE FUNCTION nn_scoring_views(model text) RETURNS TABLE (view regclass, source text, untouched boolean, signature bigint)
LANGUAGE sql STABLE AS $$
  SELECT c.oid, made_from[1], coalesce(made_from[2] = nn_sha256(nn_view_definition(c.oid)), FALSE), made_from[3]::bigint
  FROM pg_description JOIN pg_class AS c ON c.oid = objoid AND classoid = 'pg_class'::regclass AND objsubid = 0 AND relkind = 'v',
       regexp_match(substr(description, length(nn_view_opening(model)) + 1),
                    '^(.*), as definition ([-0-9a-f]+)(?:, for signature (\d{1,18}))?$') AS made_from
  WHERE starts_with(description, nn_view_opening(model))
    AND (nn_is_query(made_from[1]) IS NOT TRUE OR has_table_privilege(relowner, 'nn_name', 'UPDATE'))
$$;

-- A name that none of those taken has in any case, and that is short enough to be kept whole.
CREATE OR REPLACE FUNCTION nn_unique_name(wanted text, taken text[]) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  wanted := left(wanted, 60);
  WHILE octet_length(wanted) > 60 LOOP
    wanted := left(wanted, -1);
  END LOOP;
  RETURN (SELECT name FROM generate_series(1, cardinality(taken) + 1) AS copy, concat(wanted, '_' || nullif(copy, 1)) AS name
          WHERE lower(name) <> ALL (taken) ORDER BY copy LIMIT 1);
END $$;

-- A source as a view should name it, so that each reader gets only the rows that they may see. From
-- PostgreSQL 15 on, the view's own option sees to that.
CREATE OR REPLACE FUNCTION nn_as_reader(run jsonb, shown text[]) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE
    -- The planner scans no table under 8 MB in parallel, however costly its rows, unless it is part of a union.
    WHEN nn_catches_in_parallel() AND run ->> 'relation' NOT LIKE '(%' THEN format('(SELECT %1$s FROM %2$s UNION ALL SELECT %1$s FROM %2$s WHERE FALSE)', names, run ->> 'relation')
    WHEN nn_view_options(NULL) IS NOT NULL THEN run ->> 'relation'
    WHEN run ->> 'relation' LIKE '(%' THEN format('(SELECT * FROM nn_visible_result(%L) AS r (%s))', format('SELECT %s FROM %s AS q', names, run ->> 'relation'), types)
    ELSE format('(SELECT %1$s FROM %2$s WHERE nn_sees_all(%2$L) UNION ALL SELECT %1$s FROM nn_visible_rows(NULL::%2$s) WHERE NOT nn_sees_all(%2$L))',
                names, run ->> 'relation')
  END
  FROM (SELECT string_agg(quote_ident(name), ', '), string_agg(format('%I %s', name, sql_type), ', ')
        FROM jsonb_to_recordset(run -> 'source_columns') AS c (number integer, name text, sql_type text)
        WHERE name = ANY (shown) OR number IN (SELECT number FROM nn_used_features(run, (run -> 'version')::integer))) AS lists (names, types)
$$;

-- Some of a source's columns, then the prediction and its probabilities, as Prediction writes them in Java.
CREATE OR REPLACE FUNCTION nn_view_query(v nn_version, run jsonb, shown text[], probability_type text, embedding boolean) RETURNS text LANGUAGE plpgsql STABLE AS $body$
DECLARE
  labels text[] := nn_labels(v.version);
  own text[] := '{prediction}';
  answers text[] := '{nn_value AS prediction}';
  taken text[];
  columns text[];
  name text;
  alias text;
  cells record := nn_row_cells(run, FALSE);
BEGIN
  IF v.task = 'anomaly' THEN
    own := '{anomaly_score,unusual}';
    answers := '{nn_value AS anomaly_score, nn_value > nn_threshold AS unusual}';
  ELSIF v.loss LIKE '%interval' THEN
    own := own || '{prediction_low,prediction_high}';
    answers := answers || '{nn_low AS prediction_low, nn_high AS prediction_high}';
  ELSIF v.task = 'classify' THEN
    own := '{prediction,probability}';
    answers := ARRAY[format('CAST(nn_label AS %s) AS prediction', v.target_type::regtype), format('CAST(nn_probability AS %s) AS probability', probability_type)];
    FOR k IN 1 .. CASE WHEN cardinality(labels) <= ${most_class_columns} THEN cardinality(labels) ELSE 0 END LOOP
      alias := nn_unique_name('probability_' || labels[k], own);
      own := own || lower(alias);
      answers := answers || format(CASE probability_type WHEN 'real' THEN '(nn_outputs[%s] + 1e-20 - 1e-20)::real AS %I' ELSE 'nn_outputs[%s] AS %I' END, k, alias);
    END LOOP;
  END IF;
  IF embedding THEN
    PERFORM nn_published(v.model, 'embed');
    own := own || '{embedding}';
    answers := answers || '{nn_embedding AS embedding}';
  END IF;
  taken := own || ARRAY(SELECT lower(unnest(shown)));
  FOREACH name IN ARRAY shown LOOP
    alias := CASE WHEN lower(name) = ANY (own) THEN nn_unique_name('source_' || name, taken) ELSE name END;
    taken := taken || lower(alias);
    columns := columns || format('source.%I AS %I', name, alias);
  END LOOP;
  RETURN format('SELECT %s FROM ', array_to_string(columns || answers, ', ')) || format($sql$
    ${answer}
  $sql$ || CASE WHEN embedding THEN $sql$, ${embedded}$sql$ ELSE '' END, nn_as_reader(run, shown), v.model, v.signature, cells.numbers, cells.texts, cells.elements);
END $body$;

-- A view that is made again keeps its source's columns, since its grants must not come to cover one added since.
CREATE OR REPLACE FUNCTION nn_write_view(model text, address text, view text, keeps_columns boolean, embedding boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  v nn_version := nn_published(model, NULL);
  run jsonb := nn_reading(jsonb_build_object('version', v.version), address, NULL);
  shown text[] := ARRAY(SELECT name FROM nn_source_columns(run) ORDER BY number);
  -- Views of format 1 without pgvector have reals, and a view that others depend on cannot change a type.
  probability_type text := coalesce((SELECT 'real' FROM pg_attribute WHERE attrelid = to_regclass(view) AND attname = 'probability' AND atttypid = 'real'::regtype), 'float8');
BEGIN
  PERFORM nn_require(v.task <> 'language', 'a language model predicts no column.' || CASE WHEN keeps_columns THEN ' Drop the view first.' ELSE '' END),
          nn_require(v.target_column IS NOT NULL OR v.task = 'anomaly' OR v.weights_from IS NOT DISTINCT FROM 'onnx', format('model "%s" has not been trained, so it knows no columns.', model));
  IF keeps_columns THEN
    shown := ARRAY(
      SELECT name FROM pg_attribute, coalesce((SELECT attname::text WHERE attname = ANY (shown)), substring(attname FROM '(?i)^source_(prediction.*|probability.*|anomaly_score|unusual|embedding)$')) AS name
      WHERE attrelid = view::regclass AND attnum > 0 AND name = ANY (shown)
        AND attnum < (SELECT max(attnum) FROM pg_attribute WHERE attrelid = view::regclass AND attname IN ('prediction', 'anomaly_score'))
      ORDER BY attnum);
  END IF;
  PERFORM nn_replace_view(view, nn_view_query(v, run, shown, probability_type, embedding));
  EXECUTE format('COMMENT ON VIEW %s IS %L', view, concat(
    nn_view_opening(model), address, ', as definition ', nn_sha256(nn_view_definition(view::regclass)), ', for signature ', v.signature));
  -- A view that has come to read itself fails here, while it can still be rolled back.
  EXECUTE format('SELECT FROM %s LIMIT 0', view);
END $$;

-- Rewriting an edited view would drop a filter, and keep the grants that counted on it.
CREATE OR REPLACE FUNCTION nn_rewrite_view(model text, view regclass, address text, untouched boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM nn_require(untouched, 'it was edited, or its source renamed. Drop it, or make it again with predict --view --replace.');
  PERFORM nn_write_view(model, address, nn_qualified(view), TRUE,
                        (SELECT attname = 'embedding' FROM pg_attribute WHERE attrelid = view ORDER BY attnum DESC LIMIT 1));
END $$;

-- A view whose signature still holds is not touched, so publishing waits for none of its readers.
CREATE OR REPLACE FUNCTION nn_refresh_views(model text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  stale record;
BEGIN
  PERFORM nn_compile((nn_published(model, NULL)).version);
  FOR stale IN SELECT * FROM nn_scoring_views(model) WHERE signature IS DISTINCT FROM (SELECT signature FROM nn_published(model, NULL)) LOOP
    BEGIN
      PERFORM nn_rewrite_view(model, stale.view, stale.source, stale.untouched);
    EXCEPTION WHEN OTHERS THEN
      RAISE 'view % cannot switch, so the model stays as it was: %', nn_plain_name(stale.view), SQLERRM;
    END;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_plain_name(relation regclass) RETURNS text STABLE
RETURN (SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class WHERE oid = relation);

-- The source and the view are named in full.
CREATE OR REPLACE FUNCTION nn_make_view(model text, address text, view text, replace boolean, embedding boolean) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  again boolean := to_regclass(view) IS NOT NULL AND replace IS NOT TRUE;
  name text := (parse_ident(view))[2];
BEGIN
  PERFORM nn_require(lower(name) NOT LIKE 'nn\_%', format('names that begin with nn_ are sqlgrad''s own. Choose another for %s.', name)),
          nn_require(view <> address, format('%s is the source itself. Choose another name for the predictions.', name)),
          nn_require(NOT again OR EXISTS (SELECT FROM nn_scoring_views(model) AS own WHERE own.view = to_regclass(nn_make_view.view) AND untouched AND source = address),
                     format('%s already exists. Choose another name, or use --replace.', name));
  PERFORM nn_write_view(model, address, view, again, embedding), nn_compile(nn_published_version(model));
END $$;

DO $install$ BEGIN PERFORM nn_define($home$
-- A view's name as the caller means it, in full.
CREATE OR REPLACE FUNCTION nn_view_name(view text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT coalesce(HOME.nn_qualified(to_regclass(view)),
                  HOME.nn_quoted(coalesce(parts[cardinality(parts) - 1], current_schema())) || '.' || HOME.nn_quoted(parts[cardinality(parts)]))
  FROM parse_ident(view) AS parts
$$;

-- Leaves a view that scores a source's current rows, and follows the model when it is replaced.
CREATE OR REPLACE FUNCTION nn_create_view(model text, source text, view text, replace boolean DEFAULT FALSE, embedding boolean DEFAULT FALSE) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM HOME.nn_require(source IS NOT NULL AND view IS NOT NULL, 'name the source and the view.');
  PERFORM HOME.nn_make_view(model, HOME.nn_address(source), HOME.nn_view_name(view), replace, embedding IS TRUE);
EXCEPTION WHEN raise_exception THEN
  RAISE '%', HOME.nn_as_arguments(SQLERRM);
END $$
$home$); END $install$;
