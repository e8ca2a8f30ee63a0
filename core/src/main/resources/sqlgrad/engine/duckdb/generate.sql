-- Draws one of some places, which count from 1: the one in whose share of their softmax a uniform `chance`
-- falls, with the shares in the order of the places. It halves the range, for want of a running sum.
CREATE OR REPLACE MACRO ${schema}.nn_draw(logits, places, temperature, top_k, chance) AS
  ([CASE WHEN temperature = 0 OR top_k > 0
         THEN list_sort(list_select(places, list_grade_up(list_select(logits, places), 'DESC')[:if(temperature = 0, 1, top_k)]), 'ASC')
         ELSE places END])
  .list_transform(lambda nn_places: {places: nn_places, top: list_max(list_select(logits, nn_places))})
  .list_transform(lambda nn_so_far: {places: nn_so_far.places, shares: list_transform(list_select(logits, nn_so_far.places), lambda nn_logit:
    exp((nn_logit::DOUBLE - nn_so_far.top) / greatest(temperature, 1e-30)))})
  .list_transform(lambda nn_so_far: {places: nn_so_far.places, shares: nn_so_far.shares, goal: chance * list_sum(nn_so_far.shares)})
  .list_transform(lambda nn_so_far: nn_so_far.places[1 + list_reduce(range(length(bin(len(nn_so_far.places))) - 1, -1, -1), lambda nn_passed, nn_bit:
    nn_passed + ((list_sum(nn_so_far.shares[:nn_passed + (1 << nn_bit)]) < nn_so_far.goal)::BIGINT << nn_bit), 0::BIGINT)])[1];

-- What the network must read to go on after some ids: only the last, if it has kept the others and its window has not moved.
CREATE OR REPLACE MACRO ${schema}.nn_to_read(ids, context, sequences, kept) AS
  list_transform([${schema}.nn_window_start(context, sequences, len(ids) + 1)], lambda nn_first:
    CASE WHEN kept IS NOT NULL AND nn_first = ${schema}.nn_window_start(context, sequences, len(ids))
         THEN {ids: ids, unread: [[ids[-1]::FLOAT]], already_read: len(ids) - nn_first, kept: kept}
         ELSE {ids: ids, unread: ${schema}.nn_window(ids, nn_first, len(ids) + 1), already_read: 0, kept: NULL} END)[1];

-- The start and unknown tokens are never drawn. If nothing is allowed, the text ends.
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
    FROM (SELECT list_position(labels, f.after_token) - 1 AS nn_id,
                 list_sort(list_filter(list(list_position(labels, f.token)::BIGINT), lambda nn_place: nn_place NOT IN (1, 3)), 'ASC') AS nn_next
          FROM nn_net JOIN ${schema}.nn_follow AS f ON f.model COLLATE "C" = nn_net.model GROUP BY nn_id)
  ),
  nn_drawn AS (
    SELECT nn_sample, nn_prompt, labels, tokenizer,
           list_reduce(range(1, nn_most + 1), lambda nn_before, nn_pos:
             CASE WHEN nn_before.ids[-1] = 1 THEN nn_before ELSE
               list_transform([${schema}.nn_read_on(layers, nn_before.unread, nn_before.already_read, nn_before.kept)], lambda nn_results:
                 list_transform([coalesce(${schema}.nn_draw(
                   nn_results[1][1], coalesce(nn_allowed[list_position(nn_after, coalesce(nn_before.ids[-1], 0))], nn_any), nn_heat, nn_top,
                   ${schema}.nn_random(nn_seed, 'sample:' || nn_sample || ':' || nn_pos)) - 1, 1)], lambda nn_id:
                   ${schema}.nn_to_read(list_append(nn_before.ids, nn_id), inputs, sequences, nn_results[2:]))[1])[1] END,
             ${schema}.nn_to_read(${schema}.nn_token_ids(labels, nn_prompt)::BIGINT[], inputs, sequences, NULL::FLOAT[][][])).ids[len(nn_prompt) + 1:] AS nn_new
    FROM (SELECT COLUMNS('^nn_') FROM nn_start), (SELECT *, [2] || range(4, len(labels) + 1) AS nn_any FROM nn_net), nn_rules
  )
  SELECT nn_sample::INTEGER AS sample_no,
         ${schema}.nn_text(nn_prompt || list_transform(nn_new, lambda nn_id: labels[nn_id + 1]), tokenizer) AS generated,
         len(list_filter(nn_new, lambda nn_id: nn_id <> 1))::INTEGER AS tokens
  FROM nn_drawn;
