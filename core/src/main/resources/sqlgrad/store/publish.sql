DELETE FROM ${schema}.nn_checkpoint WHERE version = ${version};
${store/signature.sql}
UPDATE ${schema}.nn_name SET previous = version, version = ${version} WHERE model = ${model};
${sweep}
