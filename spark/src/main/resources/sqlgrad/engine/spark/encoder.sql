-- For DuckDB: a version's parts and its ramps, as one row of lists.
FROM (SELECT list(COLUMNS(['place', 'kind', 'part', 'spelling', 'categories', 'folded']) ORDER BY raw) AS '\0' FROM (
        ${encode/parts.sql}
      )),
     (SELECT list(COLUMNS(['raw', 'start', 'stop', 'low', 'high', 'blank']) ORDER BY j) AS '\0', list(typical::FLOAT ORDER BY j) AS typical
      FROM ${schema}.nn_version_input WHERE version = ${version})
