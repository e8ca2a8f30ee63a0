SELECT concat('column "', column_name, '" of ', ${title}, fault) AS message FROM (
  SELECT column_name, CASE
    WHEN missing > 0 AND ${encoding} = 'vector' THEN concat(' is NULL in ', missing, ' of its rows')
    WHEN shortest <> longest THEN concat(' holds vectors of unequal length, from ', shortest, ' to ', longest)
    WHEN longest = 0 THEN ' holds only empty vectors'
    WHEN longest <> ${option_inputs} THEN concat(' holds vectors of length ', longest, ', and the model takes ', ${option_inputs})
    WHEN unsound > 0 THEN concat(' holds a NULL, NaN or infinite element in ', unsound, ' of its rows')
  END AS fault
  FROM ${vector_profile} AS p JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = p.feature
) AS faults
WHERE fault IS NOT NULL
