DELETE FROM ${schema}.nn_format;
INSERT INTO ${schema}.nn_format VALUES (${format}, ${digest});
