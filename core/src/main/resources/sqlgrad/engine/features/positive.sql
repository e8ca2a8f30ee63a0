-- The label that reads as yes, or else the rarer one.
SELECT label, CASE WHEN count(*) OVER () = 2 OR ${positive} IS NOT NULL THEN TRUE ELSE FALSE END AS applies
FROM ${schema}.nn_version_label
WHERE version = ${version} AND label COLLATE "C" = coalesce(${positive}, label) COLLATE "C"
ORDER BY CASE WHEN lower(label) IN ('1', 'true', 't', 'yes', 'y') THEN 0 ELSE 1 END, freq, id DESC
LIMIT 1
