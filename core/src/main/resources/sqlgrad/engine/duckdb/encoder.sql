{parts: (SELECT coalesce(list(f ORDER BY f.raw ASC), []) FROM (
   ${encode/parts.sql}
 ) AS f),
 ramps: (SELECT list(s ORDER BY s.j ASC) FROM ${schema}.nn_version_input AS s WHERE version = ${version})}
