SELECT * FROM information_schema.tables
WHERE lower(table_name) = lower(${name})
  AND CASE WHEN ${qualifier} = ''
           THEN table_catalog IN (current_catalog(), 'temp') AND list_contains(current_schemas(TRUE), table_schema)
           ELSE lower(${qualifier}) IN (lower(table_catalog || '.' || table_schema),
                                        lower(if(table_catalog = current_catalog(), table_schema, '')),
                                        lower(if(table_schema = 'main', table_catalog, ''))) END
ORDER BY table_catalog = 'temp' DESC, table_schema = current_schema() DESC
