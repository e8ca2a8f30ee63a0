-- A matrix is an array of its rows. A row is a pgvector value if there is pgvector, else a real[].
-- Only the functions in this block differ between the two.
DO $install$
DECLARE
  usual_path text := current_setting('search_path');
  pgvector regnamespace := (
    SELECT extnamespace FROM pg_extension
    WHERE extname = 'vector' AND string_to_array(extversion, '.')::integer[] >= '{0,7}'
      AND has_schema_privilege(extnamespace, 'USAGE'));
  base regtype := coalesce(pgvector::text || '.vector', 'real[]');
BEGIN
  IF NOT EXISTS (SELECT FROM pg_type WHERE oid = to_regtype('nn_vector') AND typbasetype = base) THEN
    -- This takes only inner functions with it: no model, view or grant mentions these types.
    DROP DOMAIN IF EXISTS nn_vector CASCADE;
    EXECUTE format('CREATE DOMAIN nn_vector AS %s', base);
    CREATE DOMAIN nn_matrix AS nn_vector[];
  END IF;

  EXECUTE format('CREATE OR REPLACE FUNCTION nn_has_pgvector() RETURNS boolean IMMUTABLE RETURN %L::boolean', pgvector IS NOT NULL);
  IF pgvector IS NULL THEN
    ${plain}

    RAISE WARNING 'pgvector 0.7 or later is not available here, so sqlgrad will use slower kernels. For the fast ones, have an administrator run CREATE EXTENSION vector, then install sqlgrad again.';
  ELSE
    PERFORM set_config('search_path', format('%I, %s, pg_temp', current_schema(), pgvector), TRUE);

    ${pgvector}

    PERFORM set_config('search_path', usual_path, TRUE);
  END IF;
END $install$;
