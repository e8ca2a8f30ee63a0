-- Only a vector that is to be refused meets the handler in the last of these.
CASE WHEN ${schema}.nn_whole_input(${vector}, ${width}, ${input_scale}) IS NOT NULL THEN ${elements}
     WHEN cardinality(${vector}) = ${width} AND ${schema}.nn_magnitude(${vector}, 1e300) <> 'NaN' THEN ${elements}
     WHEN ${encode/checked_vector.sql} IS NOT NULL THEN ${elements} END
