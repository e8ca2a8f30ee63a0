-- All that scoring needs of a model's published version. A signature says which columns the caller was written for.
CREATE OR REPLACE FUNCTION nn_scorer(
  name text, signature bigint, hidden boolean DEFAULT FALSE, -- Whether to stop at the last hidden layer.
  OUT version integer, OUT loss text, OUT target_center float8, OUT target_scale float8, OUT input_scale float8,
  OUT threshold float8, OUT threshold_class integer, OUT band_starts real[], OUT low_factors real[], OUT high_factors real[],
  OUT inputs integer, OUT bagged integer, OUT labels text[],
  OUT slot integer, OUT stamp bigint, -- If it has a routine of its own, the rest is left out.
  OUT kinds text[], OUT tensor_counts integer[],
  -- The rows of all matrices lie end to end. Element k of `heights` counts those before tensor k.
  OUT heights integer[], OUT weights nn_vector[], OUT biases nn_numbers[]
) LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(name, CASE WHEN hidden THEN 'embed' ELSE 'table' END);
  layers nn_sized_layer[] := nn_layers(v.version);
  matrices nn_matrix[];
BEGIN
  IF v.signature <> signature THEN
    RAISE 'model "%" has changed since this view was made. Make the view again', name;
  ELSIF signature IS NOT NULL THEN
    PERFORM nn_keep_memory(); -- It would not pay for the one row of nn_predict_row.
  END IF;
  SELECT v.version, v.loss, v.target_center, v.target_scale, v.input_scale, layers[1].inputs, nn_labels(v.version),
         v.threshold, v.threshold_class, v.band_starts, v.low_factors, v.high_factors
  INTO version, loss, target_center, target_scale, input_scale, inputs, labels, threshold, threshold_class, band_starts, low_factors, high_factors;
  bagged := CASE layers[1].layer WHEN 0 THEN layers[1].units END;
  IF hidden THEN
    layers := layers[:cardinality(layers) - 1];
    loss := 'squared_error'; -- Its prediction is its output.
  ELSE
    slot := nn_routine_slot('network', version);
  END IF;
  IF slot IS NOT NULL THEN
    stamp := nn_stamp('network', version);
    IF nn_compiled_output(slot, stamp, nn_spread(0, coalesce(bagged, inputs))) IS NOT NULL THEN
      RETURN;
    END IF;
    slot := NULL;
  END IF;
  SELECT array_agg(kind), array_agg(cardinality(nn_parameter_names(kind))) INTO kinds, tensor_counts FROM unnest(layers) WHERE layer > 0;
  matrices := nn_tensors(version, 'value', FALSE, 1);
  heights := '{0}';
  FOR k IN 1 .. cardinality(matrices) LOOP
    -- A bias is stored as a column.
    biases[k] := CASE nn_length((matrices[k])[1]) WHEN 1 THEN (nn_transpose(matrices[k]))[1]::real[] END;
    weights := weights || matrices[k]::nn_vector[];
    heights[k + 1] := cardinality(weights);
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_published_version(name text) RETURNS integer STABLE PARALLEL SAFE RETURN (nn_published(name, 'table')).version;

-- The planner counts the cost of a function in FROM once, though it runs for each row. A call of this makes up for that.
CREATE OR REPLACE FUNCTION nn_costly(x integer) RETURNS integer LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 4000 AS 'BEGIN RETURN x; END';

-- What the layer of pieces gives for one example. It reads only the rows that it needs.
CREATE OR REPLACE FUNCTION nn_stored_bag(wanted integer, encoded float8[], numbers integer, width integer) RETURNS nn_vector
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  named nn_matrix := ARRAY(SELECT elements::nn_vector FROM nn_version_tensor
                           WHERE version = wanted AND slot = 'value' AND layer = 0 AND parameter = 'embedding' AND i = ANY (encoded[numbers + 1:]::integer[]));
BEGIN
  RETURN (nn_bag(named, ARRAY[nn_pack(encoded[:numbers] || ARRAY(SELECT generate_series(0, cardinality(named) - 1)::float8))], width - numbers, width))[1];
END $$;

DO $install$ BEGIN PERFORM nn_define($home$
-- One example's output, its prediction, and the place of the predicted class.
CREATE OR REPLACE FUNCTION nn_run_one(
  version integer, inputs integer, bagged integer, slot integer, stamp bigint,
  kinds text[], tensor_counts integer[], heights integer[], weights nn_vector[], biases nn_numbers[], loss text,
  threshold_class integer, threshold float8, input nn_vector, OUT output float8[], OUT best integer, OUT prediction float8[]
) LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 2000 AS $$
DECLARE
  tensor_offset integer := 0;
BEGIN
  IF bagged IS NOT NULL THEN
    input := ${schema}.nn_stored_bag(version, input::real[], inputs, bagged);
  END IF;
  IF slot IS NOT NULL THEN
    output := ${schema}.nn_compiled_output(slot, stamp, input);
  END IF;
  FOR k IN 1 .. coalesce(cardinality(kinds), 0) LOOP
    IF k > 1 THEN
      input := ${schema}.nn_pack(output);
      output := NULL;
    END IF;
    CASE kinds[k]
      ${forward}
    END CASE;
    tensor_offset := tensor_offset + tensor_counts[k];
  END LOOP;
  CASE loss
    ${prediction}
  END CASE;
  best := ${schema}.nn_decide(prediction, threshold_class, threshold) + 1;
END $$;

CREATE OR REPLACE FUNCTION nn_loss_of_one(loss text, output float8[], target float8, OUT losses float8) LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE loss
    ${losses}
  END CASE;
END $$;

-- A row's predicted label and its probability, or else its value, and all the outputs. The planner inlines it, so a scan
-- reads the model once. It has only joins and calls, so the scan can be parallel.
CREATE OR REPLACE FUNCTION nn_answer(model text, signature bigint, numbers float8[], texts varchar[], elements anyarray, hidden boolean DEFAULT FALSE)
RETURNS TABLE (nn_label text, nn_value float8, nn_probability float8, nn_outputs float8[], nn_logits float8[], nn_threshold float8, nn_low float8, nn_high float8)
LANGUAGE sql STABLE ROWS 1 AS $$
  SELECT labels[best], target_center + target_scale * nn_outputs[1], nn_outputs[best], nn_outputs, output, threshold,
    ${score/bounds.sql}
  FROM ${schema}.nn_scorer($1, $2, $6) AS nn_net,
       ${schema}.nn_encoder(${schema}.nn_published_version($1)) AS nn_encoder,
       ${engine/postgres/raw_numbers.sql} AS nn_raw,
       ${schema}.nn_run_one(version, inputs, bagged, nn_net.slot, nn_net.stamp, nn_net.kinds, tensor_counts, heights, weights, biases, loss, threshold_class, threshold, coalesce(
         CASE WHEN input_scale > 0 THEN ${schema}.nn_whole_input($5, inputs, input_scale) END,
         ${engine/postgres/row_inputs.sql})) AS nn_run (output, best, nn_outputs)
  -- Both always hold. The first lets the planner join the source to the model before the rest, as a parallel scan must.
  WHERE num_nulls(version, $3, $4) IS NOT NULL AND ${schema}.nn_costly(best) IS NOT NULL
$$
$home$); END $install$;

DO $$
BEGIN
  IF nn_catches_in_parallel() THEN
    ALTER FUNCTION nn_answer PARALLEL SAFE;
  END IF;
END $$;
