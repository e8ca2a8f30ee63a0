CREATE OR REPLACE FUNCTION nn_published(name text, wanted_task text) RETURNS nn_version
LANGUAGE plpgsql STABLE PARALLEL SAFE ${pinned} AS $$
DECLARE
  v nn_version;
BEGIN
  SELECT * INTO v FROM nn_version WHERE version = (SELECT version FROM nn_name WHERE model = name);
  IF NOT FOUND AND EXISTS (SELECT FROM nn_name WHERE model = name) THEN
    RAISE 'model "%" has not finished training. If it was interrupted, use sqlgrad train --resume', name;
  ELSIF NOT FOUND THEN
    RAISE 'there is no model "%"', coalesce(name, 'NULL');
  ELSIF v.task = 'anomaly' AND wanted_task = 'classify' THEN
    RAISE 'model "%" has no classes; use nn_anomaly_row', name;
  ELSIF v.task <> 'anomaly' AND wanted_task = 'anomaly' THEN
    RAISE 'model "%" was not trained with --task anomaly', name;
  ELSIF v.band_starts IS NULL AND wanted_task = 'interval' THEN
    RAISE 'model "%" was not trained with --interval', name;
  ELSIF v.task = 'regress' AND wanted_task = 'classify' THEN
    RAISE 'model "%" is a regressor; use nn_predict_row', name;
  ELSIF (v.task = 'language') <> (wanted_task = 'language') THEN
    RAISE 'model "%" is %a language model', name, CASE wanted_task WHEN 'language' THEN 'not ' ELSE '' END;
  ELSIF wanted_task = 'embed' THEN
    PERFORM nn_require(EXISTS (SELECT FROM nn_version_layer WHERE version = v.version AND layer = 2), format('model "%s" has no hidden layer', name));
  END IF;
  RETURN v;
END $$;

-- It does not read the view of this type, so that a role needs no more grants in order to predict.
CREATE OR REPLACE FUNCTION nn_layers(wanted integer) RETURNS nn_sized_layer[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  RETURN ARRAY(SELECT ROW(l.*)::nn_sized_layer FROM (
    ${sized_layers}
  ) AS l WHERE version = wanted ORDER BY layer);
END $$;

CREATE OR REPLACE FUNCTION nn_labels(wanted integer) RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  RETURN ARRAY(SELECT label FROM nn_version_label WHERE version = wanted ORDER BY id);
END $$;

-- One slot of each tensor, in the order of their layers and then of their names.
CREATE OR REPLACE FUNCTION nn_tensors(wanted integer, wanted_slot text, in_training boolean, first_layer integer DEFAULT 0) RETURNS nn_matrix[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  IF in_training THEN
    RETURN ${from_checkpoint};
  END IF;
  RETURN ${from_published};
END $$;

-- With only_last, the last layer is given only the last row.
CREATE OR REPLACE FUNCTION nn_output(layers nn_sized_layer[], tensors nn_matrix[], input nn_matrix, only_last boolean DEFAULT FALSE)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  ids nn_matrix := CASE layers[1].layer WHEN 0 THEN input END;
  tensor_offset integer := 0;
BEGIN
  FOR k IN 1 .. cardinality(layers) LOOP
    IF only_last AND k = cardinality(layers) THEN
      input := input[cardinality(input):];
    END IF;
    input := (nn_forward(layers[k], input, tensors, tensor_offset, ids))[1];
    tensor_offset := tensor_offset + cardinality(nn_parameter_names(layers[k].kind));
  END LOOP;
  RETURN input;
END $$;

CREATE OR REPLACE FUNCTION nn_takes_sequences(bottom nn_sized_layer) RETURNS boolean
IMMUTABLE PARALLEL SAFE RETURN (bottom).kind = 'sequence_embedding';
