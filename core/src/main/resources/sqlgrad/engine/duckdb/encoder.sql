(WITH nn_parts AS MATERIALIZED (
   ${encode/parts.sql}
 ),
 nn_ramps AS MATERIALIZED (
   SELECT j, raw, raw - (SELECT count(*) FROM nn_parts) AS element, start, stop, low, high, blank FROM ${schema}.nn_version_input WHERE version = ${version}
 )
 SELECT {parts: coalesce(list(f ORDER BY raw ASC), []), ramps: coalesce(list(coalesce(own, []) ORDER BY raw ASC), []),
         one_hot: coalesce(list(one_hot ORDER BY raw ASC), []),
         element_ramps: (SELECT coalesce(list({raw: element, start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC), [])
                         FROM nn_ramps WHERE element > 0)}
 FROM nn_parts AS f
 LEFT JOIN (SELECT raw, list({start: start, stop: stop, low: low, high: high, blank: blank} ORDER BY j ASC) AS own,
                   bool_and(start = stop) AND max(high) = 1 AS one_hot
            FROM nn_ramps WHERE element <= 0 GROUP BY raw) USING (raw))
