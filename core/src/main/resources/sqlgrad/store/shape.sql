SELECT coalesce(max(coalesce(inputs || '+' || tokens || 'x' || piece_width, inputs || 'x' || units)) FILTER (WHERE layer = 0), max(inputs || '') FILTER (WHERE layer = 1))
       || string_agg('-' || coalesce(heads || 'h' || hidden, units || ''), '' ORDER BY layer ASC) FILTER (WHERE layer > 0 AND kind <> 'layer_norm')
FROM ${schema}.nn_sized_layer WHERE version = v.version
