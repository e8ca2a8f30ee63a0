CASE WHEN ${schema}.nn_has_pgvector() THEN 250000 ELSE 5000 END
