SELECT unnest(input) AS input, (unnest(target)::real[])[1] AS target FROM ${stage} WHERE split = ${split}
