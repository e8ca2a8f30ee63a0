CREATE OR REPLACE FUNCTION nn_drop_model(model text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
#variable_conflict use_column
DECLARE
  name text := model;
  lease uuid;
BEGIN
  PERFORM nn_require(EXISTS (SELECT FROM nn_name WHERE model = name), format('there is no model "%s"', name));
  lease := nn_claim(name);
  ${store/drop.sql}
  PERFORM nn_release(lease);
END $$;

-- Brings back the version before, with its views. A second rollback undoes the first.
CREATE OR REPLACE FUNCTION nn_rollback(model text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
#variable_conflict use_column
DECLARE
  name text := (nn_published(model, NULL)).model;
  lease uuid := nn_claim(name);
BEGIN
  ${store/rollback.sql}
  PERFORM nn_require(FOUND, format('model "%s" has no earlier version.', name));
  PERFORM nn_refresh_views(name), nn_release(lease);
END $$;
