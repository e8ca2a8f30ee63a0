(SELECT min(id) FROM ${schema}.nn_version_label WHERE version = ${version} AND label COLLATE "C" = ${positive} COLLATE "C")
