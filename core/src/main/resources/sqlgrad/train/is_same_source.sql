coalesce(${option_source}, '') = coalesce((SELECT value FROM ${schema}.nn_version_option WHERE version = ${parent} AND name = 'source'), '')
