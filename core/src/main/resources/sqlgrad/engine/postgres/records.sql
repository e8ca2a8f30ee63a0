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

CREATE OR REPLACE FUNCTION nn_qualified(source regclass) RETURNS text STABLE
RETURN (SELECT format('"%s"."%s"', replace(nspname, '"', '""'), replace(relname, '"', '""'))
        FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace WHERE c.oid = source);

CREATE OR REPLACE FUNCTION nn_in_binary_order(a pg_attribute) RETURNS text
RETURN quote_ident(a.attname) || CASE WHEN a.attcollation = 0 THEN '' ELSE ' COLLATE "C"' END;

-- The key of a source's rows and their order, or else those of their content.
CREATE OR REPLACE FUNCTION nn_keys(source regclass, digests text[], content_order text, OUT key text, OUT key_order text)
LANGUAGE plpgsql AS $$
BEGIN
  SELECT format('concat_ws('':'', %s)', string_agg(format('nn_as_text(%I)', attname), ', ' ORDER BY attnum)),
         string_agg(nn_in_binary_order(a), ', ' ORDER BY attnum)
  INTO key, key_order
  FROM pg_constraint JOIN pg_attribute AS a ON attrelid = conrelid AND attnum = ANY (conkey)
  WHERE conrelid = source AND contype = 'p';
  IF key_order IS NULL THEN
    key_order := content_order;
    key := format('concat_ws('':'', %s)', array_to_string(digests, ', '));
    key := format('%1$s || ''#'' || row_number() OVER (PARTITION BY %1$s ORDER BY %2$s)', key, key_order);
  END IF;
END $$;

-- The expression for what a version reads from a row of a source.
CREATE OR REPLACE FUNCTION nn_content(v nn_version, source regclass) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  input pg_attribute;
  f nn_version_feature;
BEGIN
  IF v.input_column IS NULL THEN
    FOR f IN SELECT * FROM nn_version_feature WHERE version = v.version AND kind <> 'unused' LOOP
      input := nn_column(source, f.column_name);
      PERFORM nn_require(nn_is_vector(input) = (f.kind = 'vector'), format('column "%s" of %s is %s', input.attname, source,
                CASE f.kind WHEN 'vector' THEN 'not an array of numbers' ELSE 'an array, and was none in training' END)),
              nn_require(f.kind <> 'moment' OR nn_type_category(input) <> 'N',
                format('column "%s" of %s holds numbers, and held dates in training', input.attname, source));
    END LOOP;
    RETURN format('nn_encode_row(%s, to_jsonb(source.*))', v.version);
  END IF;
  input := nn_column(source, v.input_column);
  IF v.task = 'language' THEN
    PERFORM nn_require(nn_type_category(input) = 'S', format('column "%s" of %s is not text', input.attname, source));
    RETURN format('%I::text COLLATE "C"', input.attname);
  END IF;
  PERFORM nn_require(nn_is_vector(input), format('column "%s" of %s is not an array of numbers', input.attname, source));
  RETURN format(CASE nn_type_category(input) WHEN 'A' THEN '%I' ELSE '%I::real[]' END, input.attname);
END $$;

CREATE OR REPLACE FUNCTION nn_is_vector(a pg_attribute) RETURNS boolean STABLE
RETURN EXISTS (SELECT FROM pg_type AS t LEFT JOIN pg_type AS element ON element.oid = t.typelem
               WHERE t.oid = a.atttypid AND (t.typname IN ('vector', 'halfvec') OR (t.typcategory = 'A' AND element.typcategory = 'N')));

CREATE OR REPLACE FUNCTION nn_type_category(a pg_attribute) RETURNS "char" STABLE
RETURN (SELECT typcategory FROM pg_type WHERE oid = a.atttypid);

-- Copies the usable rows of a source into a table that the caller drops before it commits.
CREATE OR REPLACE FUNCTION nn_copy_records(v nn_version, source regclass, split text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
  records text := format('nn_records_%s_%s', v.version, split);
  content text := nn_content(v, source);
  relation text := source;
  label text;
  is_number boolean;
  keys record;
  columns text;
  usable text;
  copied bigint;
BEGIN
  IF v.task = 'language' THEN
    keys := nn_keys(source, ARRAY[format('nn_sha256(%s)', content)], content);
    IF v.tokenizer = 'sql' THEN
      relation := format($sql$(
        ${shapes}
      )$sql$, source, content, keys.key_order);
      content := 'nn_text';
      keys.key := 'nn_first::text';
      keys.key_order := 'nn_first';
    END IF;
    columns := format('nn_tokens(%s, %L) AS content', content, v.tokenizer);
    usable := 'cardinality(content) > 0';
  ELSE
    SELECT nn_in_binary_order(a), nn_type_category(a) = 'N' INTO label, is_number FROM nn_column(source, v.target_column) AS a;
    keys := nn_keys(source, ARRAY[format('nn_digest(%s)', content), format(CASE WHEN is_number THEN 'nn_digest(ARRAY[%s])' ELSE 'nn_sha256(nn_as_text(%s))' END, label)],
                    content || ', ' || label);
    columns := format('%s AS content, %s AS label, %s AS answer', content,
                      format(CASE v.task WHEN 'regress' THEN 'nn_number((%s)::text)' ELSE '%s' END, label),
                      format(CASE WHEN is_number THEN $f$regexp_replace(%s::text, '(\.[0-9]*[1-9])0+$|\.0+$', '\1')$f$ ELSE 'nn_as_text(%s)' END, label));
    usable := format('label IS NOT NULL AND answer <> %L', CASE WHEN is_number THEN 'NaN' ELSE '' END);
  END IF;
  EXECUTE format($sql$
    CREATE UNLOGGED TABLE %I AS
    SELECT * FROM (SELECT %s AS key, %s::bigint AS ordinal, %L::text AS split, %s FROM %s AS source OFFSET 0) AS records
    WHERE %s$sql$,
    records, keys.key, CASE WHEN v.shuffle THEN 'NULL' ELSE format('row_number() OVER (ORDER BY %s)', keys.key_order) END,
    split, columns, relation, usable);
  GET DIAGNOSTICS copied = ROW_COUNT;
  PERFORM nn_require(copied > 0, format('%s has no row with %s', source, CASE v.task WHEN 'language' THEN 'any text' ELSE 'a label' END));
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
  EXECUTE format('SELECT ARRAY(SELECT DISTINCT answer FROM %I WHERE split = ''train'' LIMIT $1)', records)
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
  SELECT CASE
    WHEN nn_takes_sequences((nn_layers(v.version))[1]) THEN format($sql$
      ${sequence_examples}
    $sql$, records, v.version, (nn_layers(v.version))[1].inputs)
    WHEN v.task = 'language' THEN format($sql$
      ${window_examples}
    $sql$, records, v.version, (nn_layers(v.version))[1].inputs)
    ELSE format($sql$
      ${labelled_examples}
    $sql$, records, v.version, coalesce(v.input_scale, 1),
    CASE v.task WHEN 'regress' THEN format('(records.label - (%s)) / %s', v.target_center, v.target_scale) ELSE 'known.id' END) END
$$;
