-- Position 0 is the start token. Each token's weights are those of the window that predicts the next.
CREATE OR REPLACE MACRO ${schema}.nn_attention(model, text) AS TABLE
  WITH
    nn_given AS (SELECT text::VARCHAR AS nn_text),
    nn_net AS MATERIALIZED (FROM ${schema}.nn_full_network(model, 'language')),
    nn_read AS MATERIALIZED (
      SELECT nn_tokens, ${schema}.nn_token_ids(labels, nn_tokens) AS nn_ids,
             if(sequences, inputs, error(format('model "{}" is not a transformer', nn_model_name))) AS nn_context
      FROM (SELECT ${schema}.nn_tokens(nn_text, tokenizer) AS nn_tokens, labels, inputs, sequences, nn_net.model AS nn_model_name FROM nn_given, nn_net)
    ),
    nn_places AS MATERIALIZED (
      SELECT nn_pos, nn_token, ${schema}.nn_window_start(nn_context, TRUE, nn_pos + 1) AS nn_start
      FROM (SELECT unnest(range(len(nn_tokens) + 1)) AS nn_pos, unnest(['<s>'] || nn_tokens) AS nn_token, nn_context FROM nn_read)
    ),
    nn_windows AS (
      SELECT nn_start, nn_stop - nn_start AS nn_length, ${schema}.nn_window(nn_ids, nn_start, nn_stop) AS nn_in
      FROM (SELECT nn_start, max(nn_pos) + 1 AS nn_stop FROM nn_places GROUP BY nn_start), nn_read
    ),
    nn_there AS (SELECT *, ${schema}.nn_full_flows(layers[:-3], nn_in) AS nn_flows FROM nn_windows, nn_net),
    nn_blocks AS (
      SELECT nn_start, nn_length, unnest(range(1, len(layers) - 2)) AS nn_block,
             unnest(list_transform(list_zip(layers[2:-3], nn_flows[2:-2]), lambda nn_pair: ${schema}.nn_attend(nn_pair[1], nn_pair[2], nn_in))) AS nn_lines
      FROM nn_there
    ),
    nn_rows AS (SELECT * EXCLUDE (nn_lines), generate_subscripts(nn_lines, 1) - 1 AS nn_i, unnest(nn_lines) AS nn_line FROM nn_blocks),
    nn_cells AS (
      SELECT nn_start, nn_block, nn_i // nn_length AS nn_head, nn_start + nn_i % nn_length AS nn_pos,
             nn_start + generate_subscripts(nn_line, 1) - 1 AS nn_other, unnest(nn_line) AS nn_weight
      FROM nn_rows
    )
  SELECT nn_block::INTEGER AS layer, (nn_head + 1)::INTEGER AS head, a.nn_pos::INTEGER AS pos, a.nn_token AS token,
         b.nn_pos::INTEGER AS attended_pos, b.nn_token AS attended_token, nn_weight AS weight
  FROM nn_cells JOIN nn_places AS a USING (nn_start, nn_pos) JOIN nn_places AS b ON b.nn_pos = nn_other
  WHERE nn_other <= a.nn_pos;
