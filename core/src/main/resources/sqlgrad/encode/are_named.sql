EXISTS (SELECT 1 FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'features' AND place > 0)
