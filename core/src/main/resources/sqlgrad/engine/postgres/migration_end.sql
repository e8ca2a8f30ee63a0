-- Format 1, second part. Then each scoring view is written as this sqlgrad would write it.
DO $migration$
DECLARE
  reader record;
  old record;
BEGIN
  IF EXISTS (SELECT FROM nn_format WHERE format = 1) THEN
    ${move_values}
    -- The options were columns of nn_version, so whoever could read or write that still can.
    FOR reader IN SELECT grantee, privilege_type FROM pg_class, aclexplode(relacl) WHERE oid = 'nn_version'::regclass AND grantee <> relowner LOOP
      EXECUTE format('GRANT %s ON nn_version_option, nn_version_histogram, nn_version_score, nn_version_loss, nn_version_user, nn_version_access, nn_version_recipe, nn_option, nn_limit, nn_column_kind, nn_sized_layer, nn_recent_checkpoint, nn_saved_position TO %s',
                     reader.privilege_type, nn_role_name(reader.grantee));
    END LOOP;
  END IF;
  PERFORM nn_drop_compiled(TRUE);
  PERFORM nn_compile(version) FROM nn_name WHERE version IS NOT NULL;
  FOR old IN SELECT model, own.* FROM nn_name, nn_scoring_views(model) AS own WHERE signature IS NULL LOOP
    BEGIN
      PERFORM nn_rewrite_view(old.model, old.view, old.source, old.untouched);
    EXCEPTION WHEN OTHERS THEN
      RAISE WARNING 'The view % was not upgraded: %', nn_plain_name(old.view), SQLERRM;
    END;
  END LOOP;
END $migration$;
