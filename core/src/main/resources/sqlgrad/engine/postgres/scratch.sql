-- Keeps a query's rows under a name, and returns the table to drop afterwards. A row must fit in a page,
-- and only values above 24 bytes can move out of it. So the later columns of a wide row are stored in
-- short arrays, and the name is a view that takes them out again.
CREATE OR REPLACE FUNCTION nn_scratch(name text, query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  storage text := left(name, -1) || '_rows"';
  packed text;
  unpacked text;
BEGIN
  EXECUTE format('CREATE VIEW %s AS %s', name, query);
  WITH
  columns AS (
    SELECT attnum, quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type,
           CASE WHEN attnum > 200 AND typarray <> 0 AND typcategory <> 'A'
                THEN format('nn_part_%s_%s_%s', atttypid, attcollation, row_number() OVER (PARTITION BY atttypid, attcollation ORDER BY attnum) / 32) END AS part
    FROM pg_attribute JOIN pg_type AS t ON t.oid = atttypid WHERE attrelid = nn_scratch.name::regclass AND attnum > 0),
  places AS (SELECT *, row_number() OVER (PARTITION BY part ORDER BY attnum) AS place FROM columns)
  SELECT (SELECT string_agg(stored, ', ') FROM (
            SELECT format(CASE WHEN part IS NULL THEN '%s' ELSE 'ARRAY[%s] AS %s' END, string_agg(c.name, ', ' ORDER BY attnum), part) AS stored
            FROM columns AS c GROUP BY part) AS parts),
         string_agg(CASE WHEN part IS NULL THEN p.name ELSE format('%s[%s]::%s AS %s', part, place, type, p.name) END, ', ' ORDER BY attnum)
  INTO packed, unpacked
  FROM places AS p HAVING count(*) > 300;
  EXECUTE format('DROP VIEW %s', name);

  IF packed IS NULL THEN
    EXECUTE format('CREATE UNLOGGED TABLE %s AS %s', name, query);
    RETURN name;
  END IF;
  EXECUTE format('CREATE UNLOGGED TABLE %s WITH (toast_tuple_target = 8000) AS SELECT %s FROM (%s) AS wide', storage, packed, query);
  EXECUTE format('CREATE VIEW %s AS SELECT %s FROM %s', name, unpacked, storage);
  RETURN storage;
END $$;
