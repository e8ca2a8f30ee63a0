coalesce(${option_threshold}, '') <> coalesce((SELECT value FROM ${schema}.nn_version_option WHERE version = ${store/published.sql} AND name = 'threshold'), '')
