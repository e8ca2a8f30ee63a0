(SELECT ${columns} FROM ${source} WHERE ${schema}.nn_sees_all(${name}::regclass)
 UNION ALL
 SELECT ${columns} FROM ${schema}.nn_visible_rows(NULL::${source}) WHERE NOT ${schema}.nn_sees_all(${name}::regclass))
