SELECT input[1] AS input, targets FROM ${stage} WHERE split = ${split}
