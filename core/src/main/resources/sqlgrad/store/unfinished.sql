-- The versions of a model that its name does not point to, other than this one.
SELECT version FROM ${schema}.nn_version WHERE model = ${model} AND version <> ${version}
EXCEPT SELECT version FROM ${schema}.nn_name
EXCEPT SELECT previous FROM ${schema}.nn_name
