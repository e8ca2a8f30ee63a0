-- The gaps of the statistics count as more raw numbers, after those of the vectors.
SELECT {parts: parts, inputs: inputs, element_inputs: element_inputs, statistics: statistics,
        entries: ${table}((SELECT flatten(list(list_concat(entries, fold_entries))) FROM ${schema}.nn_version_input WHERE version = ${version})),
        pieces: ${table}((SELECT any_value(pieces) FROM ${schema}.nn_version_feature WHERE version = ${version}))} AS nn_encoder
FROM (
  SELECT list(f ORDER BY raw ASC) AS parts FROM (FROM (${encode/parts.sql}) LEFT JOIN (${encode/lookup/knots.sql}) USING (raw)) AS f
), (
  SELECT list({raw: coalesce(all_raws + statistic, raw)::INTEGER, start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC) AS inputs,
         list({raw: (raw - single_raws)::INTEGER, start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC) FILTER (role = 'element') AS element_inputs,
         list({raw: raw, other_raw: other_raw, salt: salt, statistic: statistic} ORDER BY j ASC) FILTER (statistic > 0) AS statistics
  FROM ${schema}.nn_version_input, (
    SELECT sum(width) AS all_raws, sum(if(kind = 'vector', 0, width)) AS single_raws
    FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind <> 'unused')
  WHERE version = ${version}
)
