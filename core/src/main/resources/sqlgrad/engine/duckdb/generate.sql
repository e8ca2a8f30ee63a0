-- Draws a token id: the largest logit after adding Gumbel noise is a sample from their softmax.
-- The start and unknown tokens are never drawn. If nothing is allowed, the text ends.
CREATE OR REPLACE MACRO ${schema}.nn_draw(logits, allowed, temperature, top_k, seed, key) AS
  list_transform(
    [list_filter(list_grade_up(logits, 'DESC'), lambda nn_j: nn_j NOT IN (1, 3) AND coalesce(list_contains(allowed, nn_j), TRUE))[:coalesce(nullif(top_k, 0), -1)]],
    lambda nn_ranked: coalesce(nn_ranked[1 + if(temperature = 0, 0, ${schema}.nn_best(list_transform(nn_ranked, lambda nn_j:
      logits[nn_j] - temperature * ln(-ln(${schema}.nn_random(seed, key || ':' || (nn_j - 1)))))))] - 1, 1)
  )[1];

CREATE OR REPLACE MACRO ${schema}.nn_generate(
  model, prompt := '', max_tokens := 100, temperature := 1, top_k := 0, samples := 1, seed := 1
) AS TABLE
  WITH nn_given AS (
    SELECT prompt::VARCHAR AS nn_text, max_tokens::INTEGER AS nn_most, temperature::DOUBLE AS nn_heat,
           top_k::INTEGER AS nn_top, samples::INTEGER AS nn_samples, coalesce(seed::BIGINT, 1) AS nn_seed
  ),
  nn_start AS (
    SELECT *, ${schema}.nn_tokens(nn_text, tokenizer) AS nn_prompt,
           unnest(range(1, 1 + CASE
             WHEN (nn_heat BETWEEN 0 AND 1000) IS NOT TRUE THEN error('temperature must be from 0 to 1000')
             WHEN (nn_most BETWEEN 0 AND 10000) IS NOT TRUE THEN error('max_tokens must be from 0 to 10000')
             WHEN (nn_samples BETWEEN 1 AND 10000) IS NOT TRUE THEN error('samples must be from 1 to 10000')
             WHEN nn_top < 0 THEN error('top_k must be 0, for all tokens, or more')
             ELSE nn_samples END)) AS nn_sample
    FROM ${schema}.nn_published(model, 'language'), nn_given
  ),
  nn_net AS MATERIALIZED (FROM ${schema}.nn_network(model, 'language')),
  nn_rules AS (
    SELECT list(nn_id) AS nn_after, list(nn_next) AS nn_allowed
    FROM (SELECT list_position(labels, f.after_token) - 1 AS nn_id, list(coalesce(list_position(labels, f.token), 0)) AS nn_next
          FROM nn_net JOIN ${schema}.nn_follow AS f ON f.model COLLATE "C" = nn_net.model GROUP BY nn_id)
  ),
  nn_drawn AS (
    SELECT nn_sample, nn_prompt, labels, tokenizer,
           list_reduce(range(1, nn_most + 1), lambda nn_ids, nn_pos:
             CASE WHEN nn_ids[-1] = 1 THEN nn_ids
                  ELSE list_append(nn_ids, list_transform(
                    list_transform([${schema}.nn_prompt(nn_ids, inputs, sequences)], lambda nn_in: ${schema}.nn_output(layers, nn_in, TRUE)[1]),
                    lambda nn_logits: ${schema}.nn_draw(
                      nn_logits, nn_allowed[list_position(nn_after, coalesce(nn_ids[-1], 0))], nn_heat, nn_top, nn_seed, 'sample:' || nn_sample || ':' || nn_pos))[1]) END,
             ${schema}.nn_token_ids(labels, nn_prompt)::BIGINT[])[len(nn_prompt) + 1:] AS nn_new
    FROM (SELECT COLUMNS('^nn_') FROM nn_start), nn_net, nn_rules
  )
  SELECT nn_sample::INTEGER AS sample_no,
         ${schema}.nn_text(nn_prompt || list_transform(nn_new, lambda nn_id: labels[nn_id + 1]), tokenizer) AS generated,
         len(list_filter(nn_new, lambda nn_id: nn_id <> 1))::INTEGER AS tokens
  FROM nn_drawn;
