-- A run is a JSON object. It has the version, the source, and the SQL of each placeholder that a step has named.
CREATE OR REPLACE FUNCTION nn_reading(run jsonb, address text, title text) RETURNS jsonb STABLE
RETURN run - 'source' || jsonb_build_object(
  'relation', nn_relation(address),
  'source_title', CASE WHEN nn_is_query(address) THEN 'the query' ELSE coalesce(title, address) END,
  'source_columns', (SELECT jsonb_agg(c) FROM nn_columns(nn_relation(address)) AS c));

-- The source's columns, with the expressions that read each. Once they are numbered, column n is cn.
CREATE OR REPLACE FUNCTION nn_source_columns(run jsonb, numbered boolean DEFAULT FALSE)
RETURNS TABLE (number integer, name text, type text, is_key boolean, value text, as_text text, as_number text, printed text, sorted text)
LANGUAGE sql STABLE AS $$
  SELECT number, name, type, is_key, value, format(as_text, value, current_schema()), format(as_number, value),
         format(printed, value, current_schema()), format(sorted, value, current_schema())
  FROM jsonb_to_recordset(run -> 'source_columns') AS c (number integer, name text, type text, is_key boolean, reading text)
  JOIN (VALUES
    ${cells}
  ) AS patterns (type, as_text, as_number, printed, sorted) USING (type),
  replace(reading, '{}', CASE WHEN numbered THEN 'c' || number ELSE quote_ident(name) END) AS value
$$;

-- The number of the column of exactly this name, or else of this name in another case.
CREATE OR REPLACE FUNCTION nn_column_number(run jsonb, wanted text) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
  names text[] := ARRAY(SELECT jsonb_array_elements(run -> 'source_columns') ->> 'name');
  number integer := coalesce(array_position(names, wanted), array_position(ARRAY(SELECT lower(unnest(names))), lower(wanted)));
BEGIN
  IF number IS NULL THEN
    RAISE '% has no column "%". It has %.', run ->> 'source_title', wanted, array_to_string(names[:12], ', ');
  END IF;
  RETURN number;
END $$;

-- The features that a version uses, each with the number of a column that can stand for the one it was trained on.
CREATE OR REPLACE FUNCTION nn_used_features(run jsonb, wanted integer)
RETURNS TABLE (feature integer, kind text, first integer, width integer, number integer) LANGUAGE plpgsql STABLE AS $$
DECLARE
  name text;
  type text;
BEGIN
  FOR feature, kind, first, width, number IN
    SELECT f.feature, f.kind, f.first, f.width, coalesce(
      (SELECT min(own.number) FROM nn_source_columns(run) AS own
       WHERE own.type = 'vector' AND f.kind = 'vector' AND column_name = ${any_vector} AND reason = ${imported} HAVING count(*) = 1),
      c.number, nn_column_number(run, column_name))
    FROM nn_version_feature AS f LEFT JOIN nn_source_columns(run) AS c ON c.name = column_name
    WHERE version = wanted AND f.kind <> 'unused'
  LOOP
    name := run -> 'source_columns' -> number - 1 ->> 'name';
    type := run -> 'source_columns' -> number - 1 ->> 'type';
    IF (kind = 'vector') <> (type = 'vector') OR (kind = 'moment' AND type = 'number') THEN
      RAISE 'column "%" of % %.', name, run ->> 'source_title',
        CASE WHEN kind = 'vector' THEN 'is not an array of numbers'
             WHEN type = 'vector' THEN 'is an array, where the model reads one value'
             ELSE 'holds numbers, where the model reads dates' END;
    END IF;
    RETURN NEXT;
  END LOOP;
END $$;

-- The three arrays of a row's cells, less the NULLs that would end them.
CREATE OR REPLACE FUNCTION nn_row_cells(run jsonb, numbered boolean, OUT numbers text, OUT texts text, OUT elements text) LANGUAGE sql STABLE AS $$
  SELECT format('CAST(ARRAY[%s] AS FLOAT8[])', regexp_replace(numbers, '(^|, )NULL(, NULL)*$', '')),
         format('CAST(ARRAY[%s] AS VARCHAR[])', regexp_replace(texts, '(^|, )NULL(, NULL)*$', '')),
         coalesce(elements, 'CAST(ARRAY[] AS FLOAT8[])')
  FROM (
    SELECT string_agg(CASE WHEN type = native_type THEN as_number ELSE 'NULL' END, ', ' ORDER BY first) FILTER (WHERE kind <> 'vector'),
           string_agg(CASE WHEN type = native_type THEN 'NULL' ELSE as_text END, ', ' ORDER BY first) FILTER (WHERE kind <> 'vector'),
           string_agg(format('%I.nn_elements(%s, %s)', current_schema(), value, width), ' || ' ORDER BY first) FILTER (WHERE kind = 'vector')
    FROM nn_used_features(run, (run -> 'version')::integer)
    JOIN nn_source_columns(run, numbered) USING (number)
    LEFT JOIN (SELECT kind, native_type FROM nn_column_kind) AS kinds USING (kind)
  ) AS lists (numbers, texts, elements)
$$;

-- The columns that make up a row's content, used or not. The subject comes last.
CREATE OR REPLACE FUNCTION nn_content_columns(run jsonb, subject integer) RETURNS TABLE (place integer, number integer) LANGUAGE sql STABLE AS $$
  (SELECT DISTINCT ON (feature) feature, number FROM nn_version_feature JOIN nn_source_columns(run) ON lower(name) = lower(column_name)
   WHERE version = (run -> 'version')::integer ORDER BY feature, name <> column_name)
  UNION ALL SELECT NULL, subject
$$;

-- What is the same for copies of a row, which differ at most in their key or their id.
CREATE OR REPLACE FUNCTION nn_row_fingerprint(run jsonb, subject integer) RETURNS text STABLE
RETURN (SELECT format('concat_ws('':'', %s)', concat_ws(', ',
                 string_agg(format('nn_fingerprint(%s)', value), ', ') FILTER (WHERE type = 'vector'),
                 'nn_fingerprint(ARRAY[' || string_agg(as_number, ', ') FILTER (WHERE type IN ('number', 'moment')) || '])',
                 format('nn_fingerprint(ARRAY[%s]::text[])', string_agg(as_text, ', ') FILTER (WHERE type NOT IN ('vector', 'number', 'moment')))))
        FROM nn_source_columns(run) JOIN nn_content_columns(run, subject) USING (number) WHERE NOT is_key AND lower(name) <> 'id');

-- The primary key, or else a digest of a row's content and the number of its occurrence; and the rows' order.
CREATE OR REPLACE FUNCTION nn_row_key(run jsonb, subject integer, OUT key text, OUT key_order text) LANGUAGE plpgsql STABLE AS $$
BEGIN
  SELECT 'concat(' || string_agg(printed, ', '':'', ' ORDER BY number) || ')', string_agg(value, ', ' ORDER BY number)
  INTO key, key_order FROM nn_source_columns(run) WHERE is_key;
  IF key IS NULL THEN
    SELECT concat_ws(', '':'', ',
             string_agg(format('nn_digest(%s)', value), ', '':'', ' ORDER BY place) FILTER (WHERE type = 'vector'),
             'nn_digest(ARRAY[' || string_agg(as_number || CASE type WHEN 'moment' THEN ' / 86400' ELSE '' END, ', ' ORDER BY place)
               FILTER (WHERE type IN ('number', 'moment')) || '])',
             'nn_sha256(array_to_string(ARRAY[' || string_agg(as_text, ', ' ORDER BY place)
               FILTER (WHERE type NOT IN ('vector', 'number', 'moment')) || '], ''|''))'),
           string_agg(sorted, ', ' ORDER BY place)
    INTO key, key_order
    FROM nn_source_columns(run) JOIN nn_content_columns(run, subject) USING (number);
    key := format('concat(%1$s, ''#'', row_number() OVER (PARTITION BY concat(%1$s) ORDER BY %2$s))', key, key_order);
  END IF;
END $$;

CREATE OR REPLACE FUNCTION nn_option_value(wanted integer, option text) RETURNS text STABLE
RETURN (SELECT value FROM nn_version_option WHERE version = wanted AND name = option AND place = 0);

-- The columns that a run's rows carry: its own, and those of the model that it is to beat.
CREATE OR REPLACE FUNCTION nn_carried_columns(run jsonb, v nn_version) RETURNS SETOF integer LANGUAGE sql STABLE AS $$
  SELECT number FROM nn_used_features(run, v.version)
  UNION
  SELECT number FROM nn_used_features(run, (SELECT version FROM nn_name WHERE model = v.model AND nn_option_value(v.version, 'only_if_better')::boolean))
$$;

-- The column that plays each part in a log of statements, if any does, and how it is read.
CREATE OR REPLACE FUNCTION nn_statement_columns(run jsonb) RETURNS TABLE (placeholder text, name text, value text) LANGUAGE sql STABLE AS $$
  SELECT DISTINCT ON (placeholder) placeholder, name, coalesce(value, absent)
  FROM (VALUES
    ${statement_columns}
  ) AS parts (placeholder, names, types, absent)
  LEFT JOIN nn_source_columns(run) ON lower(name) = ANY (names) AND type = ANY (types)
  ORDER BY placeholder, array_position(names, lower(name)), name <> lower(name)
$$;

-- The run, with how to read each of its source's rows.
CREATE OR REPLACE FUNCTION nn_reading_rows(run jsonb, v nn_version) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  is_text boolean := v.task = 'language';
  trains boolean := NOT run ? 'examples_to_stage';
  split_by text := CASE WHEN trains THEN nn_option_value(v.version, 'split_by') END;
  subject record;
  keys record;
BEGIN
  SELECT * INTO subject FROM nn_source_columns(run)
  WHERE number = (SELECT nn_column_number(run, CASE WHEN is_text THEN coalesce(run ->> 'text_column', v.input_column) ELSE coalesce(run ->> 'target', v.target_column) END) WHERE v.task <> 'anomaly');
  PERFORM nn_require(subject.type = 'text' OR NOT is_text, format('column "%s" of %s is not text.', subject.name, run ->> 'source_title'));
  keys := nn_row_key(run, subject.number);
  RETURN run || jsonb_build_object(
    'row_key', CASE WHEN trains THEN keys.key WHEN is_text THEN 'CAST(row_number() OVER () AS VARCHAR)' ELSE 'CAST(NULL AS VARCHAR)' END,
    'row_ordinal', CASE WHEN trains AND (is_text OR nn_option_value(v.version, 'no_shuffle')::boolean)
                        THEN format('row_number() OVER (ORDER BY %s)', keys.key_order) ELSE 'NULL' END,
    'row_fingerprint', CASE WHEN trains AND NOT is_text THEN nn_row_fingerprint(run, subject.number) ELSE '0' END,
    'row_recency', coalesce((SELECT value FROM nn_source_columns(run) WHERE name = split_by), '0'),
    'row_number', CASE subject.type WHEN 'number' THEN subject.as_number ELSE 'CAST(NULL AS DOUBLE PRECISION)' END,
    'row_text', CASE WHEN is_text OR v.task = 'anomaly' THEN 'CAST(NULL AS VARCHAR)' ELSE subject.as_text END,
    'row_document', CASE WHEN is_text THEN subject.as_text ELSE 'CAST(NULL AS VARCHAR)' END
  );
END $$;

CREATE OR REPLACE FUNCTION nn_source(run jsonb, v nn_version) RETURNS text LANGUAGE plpgsql STABLE AS $body$
BEGIN
  RETURN nn_substitute(nn_reading_rows(run, v), ${source});
END $body$;

-- The rows of (feature, split, content) of each vector column. In the pattern, %s stands for those of one.
CREATE OR REPLACE FUNCTION nn_each_vector(run jsonb, records text, pattern text) RETURNS text STABLE
RETURN (SELECT '(' || string_agg(format(pattern, format('SELECT %s AS feature, split, c%s AS content FROM %s AS records', feature, number, records)), ' UNION ALL ') || ')'
        FROM nn_used_features(run, (run -> 'version')::integer) WHERE kind = 'vector');

-- The SQL for a placeholder that depends on the source. SourceReader writes the same in Java.
CREATE OR REPLACE FUNCTION nn_source_placeholder(run jsonb, v nn_version, wanted text) RETURNS text LANGUAGE plpgsql STABLE AS $body$
BEGIN
  CASE wanted
    WHEN 'title' THEN
      RETURN quote_literal(run ->> 'source_title');
    WHEN 'columns' THEN
      RETURN (SELECT format('(SELECT * FROM (VALUES %s) AS listed (number, name, type, is_key, spelling))',
                            string_agg(format('(%s, %L, %L, %s, NULL::text)', number, name, type, is_key::text), ', '))
              FROM nn_source_columns(run));
    WHEN 'source' THEN
      RETURN nn_source(run, v);
    WHEN 'counted_texts' THEN
      RETURN nn_substitute(nn_reading_rows(run, v) || (SELECT jsonb_object_agg(placeholder, value) FROM nn_statement_columns(run)), ${counted_texts});
    WHEN 'feature_columns' THEN
      RETURN (SELECT coalesce(string_agg('c' || number, ', ' ORDER BY number), 'c0') FROM nn_carried_columns(run, v) AS number);
    WHEN 'row_cells' THEN
      RETURN (SELECT coalesce(string_agg(format('%s AS c%s', value, number), ', ' ORDER BY number), '0 AS c0')
              FROM nn_source_columns(run) JOIN nn_carried_columns(run, v) AS number USING (number));
    WHEN 'mixed_cells' THEN
      RETURN (SELECT string_agg(format(${mixed_cell}, feature, number), ', ' ORDER BY number) FROM nn_used_features(run, v.version));
    WHEN 'first_rows' THEN
      RETURN format('(SELECT document FROM %s AS source LIMIT 2000)', nn_source(run, v));
    WHEN 'sample_cells' THEN
      RETURN (SELECT format('(SELECT *, unnest(ARRAY[%s]::integer[]) AS feature, unnest(ARRAY[%s]::float8[]) AS x, unnest(ARRAY[%s]::varchar[]) AS t FROM %s)',
                            string_agg(feature::text, ', '), string_agg(CASE WHEN is_native THEN as_number ELSE 'CAST(NULL AS FLOAT8)' END, ', '),
                            string_agg(CASE WHEN is_native THEN 'CAST(NULL AS VARCHAR)' ELSE as_text END, ', '), run ->> 'sample')
              FROM nn_used_features(run, v.version) JOIN nn_source_columns(run, TRUE) USING (number),
                   LATERAL (SELECT type IN (SELECT native_type FROM nn_column_kind AS k WHERE nn_used_features.kind IN (k.kind, 'pending')) AS is_native) AS test
              WHERE kind <> 'vector');
    WHEN 'vectors' THEN
      RETURN coalesce(nn_each_vector(run, run ->> 'records', '(%s)'), ${no_vectors});
    WHEN 'first_training_vectors' THEN
      RETURN nn_each_vector(run, run ->> 'records', '(SELECT * FROM (%s) AS v WHERE split = ''train'' LIMIT 100)');
    WHEN 'source_vectors' THEN
      RETURN nn_each_vector(run, format('(SELECT *, 0 AS split FROM %s AS source)', nn_source(run, v)),
                            '(SELECT * FROM (%s) AS v WHERE content IS NOT NULL LIMIT 1)');
    WHEN 'vector' THEN
      RETURN (SELECT 'c' || number FROM nn_used_features(run, v.version));
    WHEN 'width' THEN
      RETURN (SELECT width FROM nn_used_features(run, v.version));
    WHEN 'numbers', 'texts', 'elements' THEN
      RETURN to_jsonb(nn_row_cells(run, TRUE)) ->> wanted;
  END CASE;
END $body$;
