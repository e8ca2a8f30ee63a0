(WITH nn_parts AS MATERIALIZED (
   SELECT * FROM (
     ${encode/parts.sql}
   ) LEFT JOIN (${encode/lookup/knots.sql}) USING (raw)
 ),
 nn_own AS MATERIALIZED (SELECT *, raw - (SELECT count(*) FROM nn_parts) AS element FROM ${schema}.nn_version_input WHERE version = ${version})
 SELECT {parts: coalesce(list(f ORDER BY raw ASC), []), ramps: coalesce(list(coalesce(own, []) ORDER BY raw ASC), []),
         one_hot: coalesce(list(one_hot ORDER BY raw ASC), []), reads_text: bool_or(kind = 'text'),
         element_ramps: (SELECT coalesce(list({raw: element, start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC), [])
                         FROM nn_own WHERE role = 'element'),
         statistics: (SELECT list({raw: raw, other_raw: other_raw, salt: salt, statistic: statistic, start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC)
                      FROM nn_own WHERE role = 'statistic'),
         entries: ${schema}.nn_hashed((SELECT flatten(list(list_concat(entries, fold_entries))) FROM nn_own)),
         pieces: ${schema}.nn_hashed((SELECT any_value(pieces) FROM ${schema}.nn_version_feature WHERE version = ${version}))}
 FROM nn_parts AS f
 LEFT JOIN (SELECT raw, list({start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC) AS own, bool_or(role = 'category') AS one_hot
            FROM nn_own WHERE role NOT IN ('element', 'statistic') GROUP BY raw) USING (raw))
