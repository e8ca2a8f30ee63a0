(${examples} > 0 OR ${weights_from} = 'onnx')
