-- Format 1, first part: what must happen before today's views and routines can be installed.
DO $$
DECLARE
  retired text := (SELECT string_agg(oid::regprocedure::text, ', ') FROM pg_proc
                   WHERE pronamespace = quote_ident(current_schema())::regnamespace AND proname::text = ANY (${retired})
                     AND proname NOT IN ('nn_answering', 'nn_calendar', 'nn_category', 'nn_encode_whole', 'nn_number', 'nn_run_row')); -- An edited view may call these.
  untouched jsonb;
  sealed record;
BEGIN
  IF NOT EXISTS (SELECT FROM nn_format WHERE format = 1) THEN
    RETURN;
  END IF;
  -- A scoring view's comment had an MD5 of its definition, which not every server can compute.
  SELECT jsonb_object_agg(oid::regclass::text, parts[1]) FILTER (WHERE right(md5(nn_view_definition(oid)), 12) = right(parts[2], 12)) INTO untouched
  FROM pg_class, regexp_match(obj_description(oid, 'pg_class'), '^(Scores of the sqlgrad model .*, as definition )([-0-9a-f]{36})$') AS parts
  WHERE relkind = 'v' AND pg_has_role(relowner, 'USAGE') AND starts_with(parts[1], format('Scores of the sqlgrad model "%s"."', replace(current_schema(), '"', '""')));
  -- Views call it, and today's has another result type.
  ALTER FUNCTION nn_elements RENAME TO nn_float_elements;
  FOR sealed IN SELECT key::regclass AS view, value AS opening FROM jsonb_each_text(untouched) LOOP
    EXECUTE format('COMMENT ON VIEW %s IS %L', sealed.view, sealed.opening || nn_sha256(nn_view_definition(sealed.view)));
  END LOOP;
  IF retired IS NOT NULL THEN
    EXECUTE 'DROP ROUTINE ' || retired;
  END IF;
  ${add_columns}
END $$;

-- Runs definitions in which HOME stands for this schema. They are of the routines that can have no
-- SET search_path: those that commit, those that the planner inlines, and those that read the caller's names.
CREATE OR REPLACE FUNCTION nn_define(definitions text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE array_to_string(ARRAY(
    SELECT replace(piece, 'HOME', quote_ident(current_schema())) FROM unnest(string_to_array(definitions, 'HOME_TEXT')) AS piece
  ), quote_literal(quote_ident(current_schema())));
END $$;
