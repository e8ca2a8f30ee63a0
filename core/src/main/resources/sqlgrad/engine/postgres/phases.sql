-- The SQL for a placeholder: an earlier step's result, an option, a column of the version, or something of the source.
CREATE OR REPLACE FUNCTION nn_placeholder(run jsonb, wanted text) RETURNS text LANGUAGE plpgsql STABLE AS $body$
DECLARE
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = (run -> 'version')::integer);
  encoding text := v.encoding;
  template text := CASE wanted
    ${by_encoding}
  END;
BEGIN
  IF run ? wanted THEN
    RETURN run ->> wanted;
  ELSIF template IS NOT NULL THEN
    RETURN nn_substitute(run, template);
  ELSIF wanted = 'published_examples' THEN
    RETURN quote_literal(nn_placeholder(run || jsonb_build_object('version', (nn_published(v.model, NULL)).version), 'record_examples'));
  ELSIF starts_with(wanted, 'option_') THEN
    RETURN (SELECT format('CAST(%L AS %s)', coalesce(nn_option_value(v.version, name), CASE type WHEN 'flag' THEN 'false' END), sql_type)
            FROM nn_option WHERE 'option_' || name = wanted);
  ELSIF to_jsonb(v) ? wanted THEN
    RETURN (SELECT format('CAST(%L AS %s)', to_jsonb(v) ->> wanted, atttypid::regtype)
            FROM pg_attribute WHERE attrelid = 'nn_version'::regclass AND attname = wanted);
  END IF;
  RETURN nn_source_placeholder(run, v, wanted);
END $body$;

-- Fills a statement in one pass, so that no user's text is ever taken for a placeholder.
CREATE OR REPLACE FUNCTION nn_substitute(run jsonb, template text) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
  pieces text[] := string_to_array(template, '$' || '{');
  known jsonb := jsonb_build_object('schema', quote_ident(current_schema()));
  name text;
BEGIN
  FOR k IN 2 .. cardinality(pieces) LOOP
    name := split_part(pieces[k], '}', 1);
    IF NOT known ? name THEN
      known := known || jsonb_build_object(name, nn_placeholder(run, name));
    END IF;
    pieces[k] := (known ->> name) || substr(pieces[k], length(name) + 2);
  END LOOP;
  RETURN array_to_string(pieces, '');
END $$;

CREATE OR REPLACE FUNCTION nn_holds(condition text, OUT holds boolean) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE 'SELECT ' || condition INTO holds;
END $$;

-- Keeps a query's rows in a table, which nn_drop_scratch drops before the transaction ends.
CREATE OR REPLACE FUNCTION nn_keep(run jsonb, name text, query text) RETURNS jsonb LANGUAGE plpgsql SET default_statistics_target = 1 AS $$
DECLARE
  relation text := nn_quoted(format('nn_scratch_%s_%s', run -> 'version', name));
  storage text := nn_scratch(relation, query);
BEGIN
  EXECUTE 'ANALYZE ' || storage;
  RETURN run || jsonb_build_object(name, relation, 'scratch', concat_ws(', ', run ->> 'scratch', storage));
END $$;

CREATE OR REPLACE FUNCTION nn_drop_scratch(run jsonb) RETURNS void LANGUAGE plpgsql SET client_min_messages = warning AS $$
BEGIN
  IF run ? 'scratch' THEN
    EXECUTE format('DROP TABLE %s CASCADE', run ->> 'scratch');
  END IF;
END $$;

-- The shared messages name options as the command line does.
CREATE OR REPLACE FUNCTION nn_as_arguments(message text) RETURNS text IMMUTABLE
RETURN ${as_arguments};

CREATE OR REPLACE FUNCTION nn_messages(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
  RETURN QUERY EXECUTE format('SELECT nn_as_arguments(message) FROM (%s) AS messages WHERE message IS NOT NULL ORDER BY message COLLATE "C"', query);
END $$;

CREATE OR REPLACE FUNCTION nn_notify(query text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  message text;
BEGIN
  FOR message IN SELECT nn_messages(query) LOOP
    RAISE NOTICE '%', message;
  END LOOP;
END $$;

-- What was made of the first columns, one to a line.
CREATE OR REPLACE FUNCTION nn_show(query text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c record;
BEGIN
  FOR c IN EXECUTE format('SELECT *, row_number() OVER () AS place, count(*) OVER () AS total FROM (%s) AS plan LIMIT 31', query) LOOP
    RAISE NOTICE '%', CASE WHEN c.place > 30 THEN format('... and %s more columns, which nn_feature lists.', c.total - 30)
                           ELSE format('Column "%s": %s, %s inputs; %s.', c.column, c.used_as, c.inputs, c.reason) END;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_staged(version integer, split text) RETURNS text IMMUTABLE
RETURN format($sql$${staged}$sql$, version, split);

${phases}
