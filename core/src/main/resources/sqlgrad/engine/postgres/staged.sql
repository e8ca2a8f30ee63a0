SELECT batch, input[1] AS input, targets FROM ${stage} WHERE split = ${split} AND ${split} <> 'train'
UNION ALL
-- Training examples are in batches, with their ids as nn_renumber left them.
SELECT batch, CASE WHEN touched IS NULL THEN line ELSE ((line::real[])[:numbers] || ARRAY(
         SELECT (touched[id::integer + 1] - 1)::real FROM unnest((line::real[])[numbers + 1:]) AS id))::${schema}.nn_vector END,
       targets[place:place]
FROM ${stage}, unnest(input) WITH ORDINALITY AS lines (line, place),
     (SELECT count(*)::integer AS numbers FROM ${schema}.nn_version_input WHERE version = ${version}) AS inputs
WHERE split = 'train' AND ${split} = 'train'
