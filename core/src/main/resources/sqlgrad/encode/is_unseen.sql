label COLLATE "C" NOT IN (SELECT label COLLATE "C" FROM ${schema}.nn_version_label WHERE version = ${version})
