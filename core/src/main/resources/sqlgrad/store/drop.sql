DELETE FROM ${schema}.nn_name WHERE model = ${model};
DELETE FROM ${schema}.nn_accepted WHERE model = ${model};
DELETE FROM ${schema}.nn_follow WHERE model = ${model};
${sweep}
