error(format('these macros lack the layer "{}". Store the model with sqlgrad import', layer.kind))
