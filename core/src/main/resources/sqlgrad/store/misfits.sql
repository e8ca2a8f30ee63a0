-- What a version lacks, or has too much of, for the layers that it declares.
SELECT concat('the tensor ', coalesce(tensor, stored.parameter)) AS part
FROM (SELECT * FROM ${schema}.nn_version_parameter, (VALUES ${slots}) AS slots (slot) WHERE version = ${version}) AS declared
FULL JOIN (
  SELECT layer, parameter, slot, count(*) AS stored_rows, count(DISTINCT i) AS distinct_rows, min(i) AS lowest, max(i) AS highest,
         min(${schema}.nn_width(elements)) AS shortest, max(${schema}.nn_width(elements)) AS longest
  FROM ${tensors} WHERE version = ${version} GROUP BY layer, parameter, slot
) AS stored ON stored.layer = declared.layer AND stored.parameter = declared.parameter AND stored.slot = declared.slot
WHERE stored_rows IS NULL OR height IS NULL
   OR NOT (stored_rows = height AND distinct_rows = height AND lowest = 0 AND highest = height - 1 AND shortest = longest
           AND longest = CASE left(declared.slot, 4) WHEN 'row_' THEN 1 ELSE width END)
UNION ALL
SELECT 'the list of labels' FROM ${schema}.nn_version_label WHERE version = ${version}
HAVING count(*) <> ${labels} OR count(DISTINCT CASE WHEN id >= 0 AND id < ${labels} THEN id END) <> ${labels}
UNION ALL
SELECT 'the list of inputs' FROM ${schema}.nn_version_input WHERE version = ${version}
HAVING count(*) <> ${inputs}
