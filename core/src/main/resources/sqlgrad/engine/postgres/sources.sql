CREATE OR REPLACE FUNCTION nn_quoted(name text) RETURNS text IMMUTABLE RETURN '"' || replace(name, '"', '""') || '"';

CREATE OR REPLACE FUNCTION nn_qualified(source regclass) RETURNS text STABLE
RETURN (SELECT nn_quoted(nspname) || '.' || nn_quoted(relname) FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace WHERE c.oid = source);

CREATE OR REPLACE FUNCTION nn_is_query(source text) RETURNS boolean IMMUTABLE RETURN source ~* '^\s*(select|with)[\s(*"]';

-- What stands for a source in a FROM clause.
CREATE OR REPLACE FUNCTION nn_relation(address text) RETURNS text STABLE
RETURN CASE WHEN nn_is_query(address) THEN E'(' || address || E'\n)' ELSE nn_qualified(address::regclass) END;

-- A table, a view or a query as the caller means it, in words that mean the same under any search path.
DO $install$ BEGIN PERFORM nn_define($home$
CREATE OR REPLACE FUNCTION nn_address(source text) RETURNS text LANGUAGE plpgsql STRICT AS $$
DECLARE
  view text := format('%s.%I', HOME_TEXT, 'nn_query_' || gen_random_uuid());
  query text := rtrim(source, E'; \t\r\n');
BEGIN
  IF NOT HOME.nn_is_query(source) THEN
    PERFORM HOME.nn_require(to_regclass(source) IS NOT NULL, format('there is no table or view %s.', source));
    RETURN HOME.nn_qualified(to_regclass(source));
  END IF;
  -- The server qualifies every name in a view's definition. The brackets admit one statement alone.
  EXECUTE format(E'CREATE VIEW %s AS (%s\n)', view, query);
  query := btrim(HOME.nn_view_definition(view::regclass), E'; \n');
  EXECUTE format('DROP VIEW %s', view);
  RETURN CASE WHEN HOME.nn_is_query(query) THEN query ELSE format('SELECT * FROM (%s) AS query', query) END;
END $$
$home$); END $install$;

-- The columns of a table, a view or a query in brackets. In `reading`, {} stands for the column.
CREATE OR REPLACE FUNCTION nn_columns(relation text)
RETURNS TABLE (number integer, name text, type text, sql_type text, is_key boolean, reading text) LANGUAGE plpgsql STABLE AS $$
DECLARE
  names text[];
  types oid[];
  keys text[] := '{}';
  row_of_nulls text := format('(SELECT q.* FROM (SELECT) AS one LEFT JOIN (SELECT * FROM %s AS q LIMIT 0) AS q ON TRUE) AS r', relation);
BEGIN
  IF relation LIKE '(%' THEN
    EXECUTE format('SELECT ARRAY(SELECT json_object_keys(row_to_json(r.*))) FROM %s', row_of_nulls) INTO names;
    EXECUTE format('SELECT ARRAY[%s]::oid[] FROM %s', (SELECT string_agg(format('pg_typeof(r.%I)', n), ', ') FROM unnest(names) AS n), row_of_nulls)
    INTO types;
  ELSE
    SELECT array_agg(attname ORDER BY attnum), array_agg(atttypid ORDER BY attnum), array_agg(attname) FILTER (WHERE attnum = ANY (conkey))
    INTO names, types, keys
    FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
    WHERE attrelid = relation::regclass AND attnum > 0 AND NOT attisdropped;
  END IF;
  RETURN QUERY
  SELECT c.place::integer, c.name,
         CASE WHEN t.typcategory = 'N' THEN 'number'
              WHEN t.typcategory = 'B' THEN 'boolean'
              WHEN t.typcategory = 'D' AND t.typname NOT IN ('time', 'timetz') THEN 'moment'
              WHEN t.typcategory = 'S' THEN 'text'
              WHEN t.typname IN ('vector', 'halfvec') OR (t.typcategory = 'A' AND element.typcategory = 'N') THEN 'vector'
              WHEN t.typcategory IN ('A', 'C') OR t.typname IN ('json', 'jsonb', 'hstore', 'bytea') THEN 'nested'
              ELSE 'other' END,
         format_type(t.oid, -1), coalesce(c.name = ANY (keys), FALSE),
         CASE WHEN t.typname IN ('vector', 'halfvec') THEN '{}::real[]'
              WHEN t.typname = 'money' THEN '{}::numeric'
              WHEN t.typcollation <> 0 THEN '{} COLLATE "C"'
              ELSE '{}' END
  FROM unnest(names, types) WITH ORDINALITY AS c (name, type, place)
  JOIN pg_type AS t ON t.oid = c.type
  LEFT JOIN pg_type AS element ON element.oid = t.typelem
  ORDER BY c.place;
END $$;
