SELECT concat('model "', ${model}, '" is complete, and takes another --interval only with more --epochs, or with --replace.') AS message
FROM ${schema}.nn_version_recipe WHERE version = ${parent} AND ${option_interval} <> coalesce(coverage, 0)
