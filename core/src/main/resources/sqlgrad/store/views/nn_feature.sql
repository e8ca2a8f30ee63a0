SELECT model, feature, column_name, kind,
       (SELECT count(*) FROM ${schema}.nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature) AS inputs,
       reason, categories
FROM ${schema}.nn_name AS n JOIN ${schema}.nn_version_feature AS f ON f.version = n.version
