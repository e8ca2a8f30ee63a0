CREATE OR REPLACE MACRO ${schema}.nn_embeddings(name) AS TABLE
  SELECT id, label AS token, freq, elements
  FROM ${schema}.nn_published(name, 'language')
  JOIN ${schema}.nn_version_label USING (version)
  JOIN ${schema}.nn_version_tensor USING (version)
  WHERE slot = 'value' AND parameter = 'embedding' AND i = id;

-- Ranks tokens by their cosine with a weighted sum of some tokens' vectors.
CREATE OR REPLACE MACRO ${schema}.nn_nearest(name, words, signs, min_freq) AS TABLE
  WITH
    nn_given AS (SELECT unnest(words::VARCHAR[]) AS nn_word, unnest(signs) AS nn_sign, generate_subscripts(signs, 1) AS nn_place),
    nn_floor AS (SELECT coalesce(min_freq, 1) AS nn_fewest),
    nn_all AS MATERIALIZED (FROM ${schema}.nn_embeddings(name)),
    nn_chosen AS MATERIALIZED (
      SELECT coalesce(arg_max(id, token COLLATE "C" = nn_word), error(format('"{}" is not in the vocabulary', coalesce(any_value(nn_word), 'NULL')))) AS nn_id,
             any_value(nn_sign) AS nn_weight
      FROM nn_given LEFT JOIN nn_all ON token COLLATE "C" IN (nn_word, lower(nn_word))
      GROUP BY nn_place
    ),
    nn_aim AS (
      SELECT list(x::FLOAT ORDER BY j ASC) AS nn_direction
      FROM (SELECT j, sum(nn_weight * x) AS x
            FROM (SELECT nn_weight, generate_subscripts(elements, 1) AS j, unnest(elements) AS x FROM nn_chosen JOIN nn_all ON id = nn_id)
            GROUP BY j)
    )
  SELECT token, freq, list_cosine_similarity(elements, nn_direction) AS cosine
  FROM nn_all ANTI JOIN nn_chosen ON id = nn_id, nn_aim, nn_floor
  WHERE id > 2 AND freq >= nn_fewest
  ORDER BY cosine DESC NULLS LAST, id ASC;

CREATE OR REPLACE MACRO ${schema}.nn_neighbors(model, token, min_freq := 1) AS TABLE
  WITH nn_args AS (SELECT model AS nn_m, token::VARCHAR AS nn_a, min_freq AS nn_f)
  SELECT n.* FROM nn_args, ${schema}.nn_nearest(nn_m, [nn_a], [1], nn_f) AS n ORDER BY n.cosine DESC NULLS LAST, n.token COLLATE "C" ASC;

CREATE OR REPLACE MACRO ${schema}.nn_analogy(model, a, b, c, min_freq := 1) AS TABLE
  WITH nn_args AS (SELECT model AS nn_m, [a::VARCHAR, b::VARCHAR, c::VARCHAR] AS nn_abc, min_freq AS nn_f)
  SELECT n.* FROM nn_args, ${schema}.nn_nearest(nn_m, nn_abc, [-1, 1, 1], nn_f) AS n ORDER BY n.cosine DESC NULLS LAST, n.token COLLATE "C" ASC;
