CREATE OR REPLACE FUNCTION nn_drop_model(model text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
#variable_conflict use_column
DECLARE
  name text := model;
  lease uuid;
  left_behind regclass;
BEGIN
  PERFORM nn_require(EXISTS (SELECT FROM nn_name WHERE model = name), format('there is no model "%s"', name));
  lease := nn_claim(name);
  ${store/drop.sql}
  FOR left_behind IN SELECT view FROM nn_scoring_views(name) LOOP
    RAISE NOTICE 'The view % will fail until a model has that name again.', nn_plain_name(left_behind);
  END LOOP;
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

-- Changes one weight of the published version, which is named as in nn_weight.
CREATE OR REPLACE FUNCTION nn_set_weight(model text, tensor text, i integer, j integer, value float8) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  v nn_version := nn_published(model, NULL);
  lease uuid := nn_claim(v.model);
  p nn_version_parameter := (SELECT own FROM nn_version_parameter AS own WHERE version = v.version AND own.tensor = $2);
BEGIN
  IF p IS NULL THEN
    RAISE 'model "%" has no tensor "%". It has %.', v.model, coalesce($2, 'NULL'),
      (SELECT string_agg(own.tensor, ', ' ORDER BY layer, parameter) FROM nn_version_parameter AS own WHERE version = v.version);
  END IF;
  PERFORM nn_require(($3 BETWEEN 0 AND p.height - 1 AND j BETWEEN 0 AND p.width - 1) IS TRUE,
                     format('in %s, i is from 0 to %s and j from 0 to %s.', $2, p.height - 1, p.width - 1)),
          nn_require((abs(value) < 3e38) IS TRUE, 'a weight must be a finite number of 32 bits.');
  UPDATE nn_version_tensor AS t SET elements[j + 1] = CASE WHEN abs(value) < 1e-37 THEN 0 ELSE value END
  WHERE (version, slot, layer, parameter, t.i) = (v.version, 'value', p.layer, p.parameter, $3);
  PERFORM nn_release(lease);
END $$;
