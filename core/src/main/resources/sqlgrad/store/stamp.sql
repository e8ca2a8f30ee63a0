SELECT ${schema}.nn_fail('these models were stored by a newer sqlgrad. Upgrade sqlgrad.')
FROM ${schema}.nn_format WHERE format > ${format};

DELETE FROM ${schema}.nn_format;
INSERT INTO ${schema}.nn_format VALUES (${format}, ${digest});
