ARRAY(
  SELECT tensor FROM (
    SELECT ARRAY(SELECT elements::nn_vector FROM ${table}
                 WHERE (version, slot, layer, parameter) = (wanted, wanted_slot, t.layer, t.parameter)
                 ORDER BY i)::nn_matrix AS tensor
    FROM (SELECT layer, unnest(nn_parameter_names(kind)) AS parameter
          FROM (SELECT layer, kind FROM nn_version_layer WHERE version = wanted AND dimension = 'inputs' AND layer >= first_layer ORDER BY layer) AS in_order) AS t
    OFFSET 0) AS each_tensor
  WHERE cardinality(tensor) > 0)
