(${parent} IS NULL OR (${encoding} = 'vector' AND ${steps} = 0 AND coalesce(${weights_from}, '') <> 'onnx'))
