-- What a version lacks, or has too much of, for the layers that it declares.
SELECT 'the tensor ' || coalesce(tensor, parameter) AS part
FROM (SELECT * FROM ${schema}.nn_version_parameter, unnest(${slots}) AS slots (slot) WHERE version = ${version}) AS declared
FULL JOIN (
  SELECT layer, parameter, slot, count(*) AS lines, count(DISTINCT i) AS places, min(i) AS lowest, max(i) AS highest,
         min(${schema}.nn_width(elements)) AS shortest, max(${schema}.nn_width(elements)) AS longest
  FROM ${schema}.nn_version_tensor WHERE version = ${version} GROUP BY layer, parameter, slot
) AS stored USING (layer, parameter, slot)
WHERE (lines = height AND places = height AND lowest = 0 AND highest = height - 1 AND shortest = width AND longest = width) IS NOT TRUE
UNION ALL
SELECT 'the list of labels' FROM ${schema}.nn_version_label WHERE version = ${version}
HAVING count(*) <> ${labels} OR count(DISTINCT id) FILTER (WHERE id >= 0 AND id < ${labels}) <> ${labels}
UNION ALL
SELECT 'the list of inputs' FROM ${schema}.nn_version_input WHERE version = ${version}
HAVING count(*) <> ${inputs}
