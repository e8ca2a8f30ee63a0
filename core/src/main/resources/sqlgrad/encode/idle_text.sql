-- Leaves out a text that says nothing of the target, since embeddings would learn its noise by heart. A row's agreement
-- is how much more its target is like that of the other rows with its pieces than chance would have it.
WITH texts AS (
  SELECT feature, place, t, CASE WHEN ${task} = 'regress' THEN '' ELSE answer END AS class,
         CASE WHEN ${task} = 'regress' THEN percent_rank() OVER (PARTITION BY feature ORDER BY quantity) ELSE 1 END AS y
  FROM ${cells} AS c
  WHERE feature IN (SELECT feature FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind = 'text')
    AND feature NOT IN (SELECT asked_column FROM ${asked_kinds} AS a)
),
centred AS (
  SELECT feature, place, t, class, y - CASE WHEN ${task} = 'regress' THEN avg(y) OVER (PARTITION BY feature) ELSE 0 END AS y,
         CASE WHEN ${task} = 'regress' THEN 0
              ELSE (count(*) OVER (PARTITION BY feature, class) - 1e0) / nullif(count(*) OVER (PARTITION BY feature) - 1, 0) END AS chance
  FROM texts
),
pieces AS MATERIALIZED (
  -- Whether there is a text at all can tell as much as its words.
  SELECT feature, place, class, y, chance, unnest(CASE WHEN t IS NULL THEN ARRAY[''] ELSE ${schema}.nn_text_pieces(t) END) AS piece FROM centred
),
agreements AS (
  SELECT feature, sum(y * (alike - y - (holders - 1) * chance) / (holders + 3)) AS agreement
  FROM pieces
  JOIN (SELECT feature, piece, class, sum(y) AS alike FROM pieces GROUP BY feature, piece, class) AS by_class USING (feature, piece, class)
  JOIN (SELECT feature, piece, count(*) AS holders FROM pieces GROUP BY feature, piece) AS by_piece USING (feature, piece)
  GROUP BY feature, place
)
UPDATE ${schema}.nn_version_feature SET kind = 'unused', reason = 'free text that shows no tie to the target', salt = NULL, width = 0
WHERE version = ${version} AND feature IN (
  SELECT feature FROM agreements GROUP BY feature HAVING avg(agreement) * sqrt(count(*) / 2e0) < 1.5 * stddev_pop(agreement));
