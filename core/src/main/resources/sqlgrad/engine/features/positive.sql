-- The label that reads as yes, or else the rarer one.
SELECT label, count(*) OVER () = 2 OR ${positive} IS NOT NULL AS applies
FROM ${schema}.nn_version_label
WHERE version = ${version} AND label = coalesce(${positive}, label)
ORDER BY lower(label) IN ('1', 'true', 't', 'yes', 'y') DESC, freq, id DESC
LIMIT 1
