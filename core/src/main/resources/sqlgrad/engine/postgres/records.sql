-- The column of exactly this name, or else of this name in another case.
CREATE OR REPLACE FUNCTION nn_column(source regclass, name text) RETURNS pg_attribute LANGUAGE plpgsql STABLE AS $$
DECLARE
  found_column pg_attribute;
BEGIN
  SELECT * INTO found_column FROM pg_attribute
  WHERE attrelid = source AND attnum > 0 AND NOT attisdropped AND lower(attname) = lower(name)
  ORDER BY attname <> name LIMIT 1;
  PERFORM nn_require(FOUND, format('%s has no column "%s"', source, name));
  RETURN found_column;
END $$;

CREATE OR REPLACE FUNCTION nn_in_binary_order(a pg_attribute) RETURNS text
RETURN quote_ident(a.attname) || CASE WHEN a.attcollation = 0 THEN '' ELSE ' COLLATE "C"' END;

-- Copies the usable rows of a source into a table that the caller drops before it commits.
CREATE OR REPLACE FUNCTION nn_copy_records(v nn_version, source regclass, split text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
  records text := format('nn_records_%s_%s', v.version, split);
  input pg_attribute := nn_column(source, v.input_column);
  input_type pg_type := (SELECT pg_type FROM pg_type WHERE oid = input.atttypid);
  is_text boolean := v.task = 'language';
  content text := format(CASE WHEN is_text THEN '%I::text' WHEN input_type.typcategory = 'A' THEN '%I' ELSE '%I::real[]' END, input.attname);
  label text := CASE WHEN NOT is_text THEN nn_in_binary_order(nn_column(source, v.target_column)) END;
  key text;
  key_order text;
  copied bigint;
BEGIN
  PERFORM nn_require(
    CASE WHEN is_text THEN input_type.typcategory = 'S'
         ELSE input_type.typname IN ('vector', 'halfvec') OR (SELECT typcategory = 'N' FROM pg_type WHERE oid = input_type.typelem) END,
    format('column "%s" of %s is not %s', input.attname, source, CASE WHEN is_text THEN 'text' ELSE 'an array of numbers' END));

  SELECT format('concat_ws('':'', %s)', string_agg(format('%I::text', attname), ', ' ORDER BY attnum)),
         string_agg(nn_in_binary_order(a), ', ' ORDER BY attnum)
  INTO key, key_order
  FROM pg_constraint JOIN pg_attribute AS a ON attrelid = conrelid AND attnum = ANY (conkey)
  WHERE conrelid = source AND contype = 'p';
  IF key_order IS NULL THEN
    key_order := CASE WHEN is_text THEN content || ' COLLATE "C"' ELSE content || ', ' || label END;
    key := format('concat_ws('':'', %s)', concat_ws(', ', 'nn_digest(' || content || ')', 'nn_digest((' || label || ')::text)'));
    key := format('%1$s || ''#'' || row_number() OVER (PARTITION BY %1$s ORDER BY %2$s)', key, key_order);
  END IF;

  EXECUTE format($sql$
    CREATE UNLOGGED TABLE %I AS
    SELECT * FROM (SELECT %s AS key, %s::bigint AS ordinal, %L::text AS split, %s FROM %s AS source OFFSET 0) AS records
    WHERE %s$sql$,
    records, key, CASE WHEN v.shuffle THEN 'NULL' ELSE format('row_number() OVER (ORDER BY %s)', key_order) END, split,
    CASE WHEN is_text THEN format('nn_sql_tokens(%s, %L) AS content', content, v.keep_literals)
         ELSE format('%s AS content, %s AS label', content, label) END,
    source, CASE WHEN is_text THEN 'cardinality(content) > 0' ELSE 'label IS NOT NULL' END);
  GET DIAGNOSTICS copied = ROW_COUNT;
  PERFORM nn_require(copied > 0, format('%s has no row with %s', source, CASE WHEN is_text THEN 'any text' ELSE 'a label' END));
  EXECUTE format('ANALYZE %I (key, split)', records);
  RETURN records;
END $$;

-- Refuses vectors that the version cannot read, and returns their scale.
CREATE OR REPLACE FUNCTION nn_measure(v nn_version, source regclass, records text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
  measured record;
BEGIN
  EXECUTE format($sql$
    ${measure_vectors}
  $sql$, records) INTO measured USING format('column "%s" of %s', v.input_column, source), (nn_layers(v.version))[1].inputs;
  RETURN measured.scale;
END $$;

-- A classifier's first training gives it the labels that it sees, unless they are among its own.
CREATE OR REPLACE FUNCTION nn_fit_labels(v nn_version, records text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  known text[] := nn_labels(v.version);
  seen text[];
BEGIN
  EXECUTE format('SELECT ARRAY(SELECT DISTINCT label::text FROM %I WHERE split = ''train'' LIMIT $1)', records)
  INTO seen USING cardinality(known) + 1;
  IF v.steps = 0 AND cardinality(seen) = cardinality(known) THEN
    DELETE FROM nn_version_label WHERE version = v.version;
    EXECUTE format($sql$
      ${count_labels}
    $sql$, records) USING v.version;
  ELSIF NOT seen <@ known THEN
    RAISE 'model "%" has % classes, and "%" is not one of them', v.model, cardinality(known),
      (SELECT min(label) FROM unnest(seen) AS label WHERE label <> ALL (known));
  END IF;
END $$;

-- A query for the examples in a table of records.
CREATE OR REPLACE FUNCTION nn_examples(v nn_version, records text) RETURNS text LANGUAGE sql AS $$
  SELECT CASE v.task
    WHEN 'language' THEN format($sql$
      ${window_examples}
    $sql$, records, v.version, (nn_layers(v.version))[1].inputs)
    ELSE format($sql$
      ${vector_examples}
    $sql$, records, v.version, v.input_scale) END
$$;
