ARRAY(
  SELECT ARRAY(SELECT elements::nn_vector FROM ${table}
               WHERE (version, slot, layer, parameter) = (t.version, t.slot, t.layer, t.parameter)
               ORDER BY i)::nn_matrix
  FROM ${table} AS t
  WHERE version = wanted AND slot = wanted_slot AND i = 0 AND layer >= first_layer
  ORDER BY layer, parameter COLLATE "C")
