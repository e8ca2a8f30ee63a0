-- A few rows show whether a vector is too wide, before all are read.
SELECT feature, max(${schema}.nn_width(content)) AS first_width FROM ${source_vectors} AS vectors GROUP BY feature
