CASE WHEN ${schema}.nn_has_pgvector() THEN 250000 ELSE 7000 END
