-- For DuckDB: a version's parts, its ramps and its statistics, as one row of lists.
FROM (SELECT list(COLUMNS(*) ORDER BY raw) AS 'part_\0' FROM (
        ${encode/parts.sql}
      ) LEFT JOIN (${encode/lookup/knots.sql}) USING (raw)),
     (SELECT list(COLUMNS(['raw', 'start', 'stop', 'low', 'high', 'blank']) ORDER BY j) FILTER (role <> 'statistic') AS 'ramp_\0',
             list(COLUMNS(['raw', 'other_raw', 'salt', 'statistic', 'start', 'stop', 'low', 'high', 'blank']) ORDER BY j) FILTER (role = 'statistic') AS 'statistic_\0',
             flatten(list(list_concat(entries, fold_entries) ORDER BY j)) AS entries, list(typical::FLOAT ORDER BY j) AS typical
      FROM ${schema}.nn_version_input WHERE version = ${version}),
     (SELECT any_value(pieces) AS pieces FROM ${schema}.nn_version_feature WHERE version = ${version})
