(coalesce(${weights_from}, '') = 'onnx' AND ${steps} = 0)
