-- The texts of routines whose plans hold a version's weights, so that a connection reads those only once.

-- The planner calls these three once, and keeps the results.
CREATE OR REPLACE FUNCTION nn_planned_weights(wanted integer) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
BEGIN
  RETURN nn_tensors(wanted, 'value', FALSE);
END $$;

CREATE OR REPLACE FUNCTION nn_row_at(wanted integer, number integer, name text, place integer) RETURNS nn_vector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
BEGIN
  RETURN (SELECT elements::nn_vector FROM nn_version_tensor WHERE (version, slot, layer, parameter, i) = (wanted, 'value', number, name, place));
END $$;

CREATE OR REPLACE FUNCTION nn_element_at(wanted integer, number integer, name text, place integer) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN (nn_row_at(wanted, number, name, place)::real[])[1];

-- One that gives all of a language model's tensors. NULL if the version would not gain by one.
CREATE OR REPLACE FUNCTION nn_weights_source(wanted integer) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT format('BEGIN RETURN CASE WHEN stamp = @.nn_planned_stamp(''weights'', %1$s) THEN @.nn_planned_weights(%1$s) END; END', wanted)
  FROM nn_version JOIN nn_version_tensor USING (version) WHERE version = wanted AND task = 'language' AND slot = 'value' HAVING sum(pg_column_size(elements)) <= 4000000
$$;

-- One that runs any other model's layers on an example, with an expression for each neuron. The uncommon activations have none.
CREATE OR REPLACE FUNCTION nn_network_source(wanted integer) RETURNS text LANGUAGE sql STABLE AS $body$
  SELECT format(E'DECLARE\noutput float8[];\nBEGIN\n%s\nRETURN output;\nEND', string_agg(
    format('output := CASE WHEN input IS NOT NULL AND stamp = @.nn_planned_stamp(''network'', %s) THEN ARRAY[%s] END;', wanted, neurons),
    E'\ninput := @.nn_pack(output);\n' ORDER BY layer))
  FROM unnest(nn_layers(wanted)), LATERAL (
    SELECT string_agg(format(CASE kind
      ${neuron}
    END, wanted, layer, i), E',\n' ORDER BY i) AS neurons FROM generate_series(0, units - 1) AS i) AS written
  WHERE layer > 0 AND (SELECT task <> 'language' FROM nn_version WHERE version = wanted)
  HAVING count(neurons) = count(*) AND sum(units) <= 1000 AND sum(inputs::bigint * units) <= 1000000
$body$;
