-- The commonest pieces of text that three rows or more have, as one lookup table from a digest to an id.
WITH pieces AS (
  SELECT salt, unnest(${schema}.nn_text_pieces(t)) AS piece, n
  FROM (SELECT feature, t, count(*) AS n FROM ${cells} AS c GROUP BY feature, t) AS texts
  JOIN ${schema}.nn_version_feature USING (feature) WHERE version = ${version} AND kind = 'text'
),
common AS (
  SELECT ${schema}.nn_probe(0, 0, ${schema}.nn_salted(salt, piece), NULL) AS probe, sum(n) AS n FROM pieces
  GROUP BY salt, piece HAVING sum(n) >= 3 ORDER BY n DESC, probe LIMIT 15000
)
UPDATE ${schema}.nn_version_feature SET pieces = (
  SELECT array_agg(entry ORDER BY entry) FROM (SELECT probe * 100000 + row_number() OVER (ORDER BY probe) - 1 AS entry FROM common) AS entries)
WHERE version = ${version} AND feature = (SELECT min(feature) FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind = 'text');
