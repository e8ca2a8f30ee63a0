-- The regular expression of one lexeme. Whatever is opened and never closed runs to the end.
MACRO nn_sql_pattern(escapes) AS '(?s)' || concat_ws('|',
  '/\*(?:/\*(?:/\*.*?(?:\*/|\z)|(?!\*/).)*(?:\*/)?|(?!\*/).)*(?:\*/)?',
  '(\$(?:[${letter}][${letter}\d]*)?\$).*?(?:\1|\z)',
  '%s\b',
  ${lexemes});

MACRO nn_lower(text) AS translate(text, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz');

MACRO nn_sql_words(text) AS transform(
  filter(
    CASE WHEN nn_matches(text, '\\[''"]') AND NOT nn_matches(text,
           ${well_quoted})
         THEN nn_pieces(text, nn_sql_pattern(TRUE)) ELSE nn_pieces(text, nn_sql_pattern(FALSE)) END,
    nn_lexeme -> NOT nn_matches(nn_lexeme, '^(?:[${space}]|--|#[ \t]|/\*)')),
  nn_lexeme -> nn_lower(nn_lexeme));

MACRO nn_sql_fold_word(words, i) AS
  ${fold_word};

MACRO nn_sql_fold_lists(joined) AS transform(
  flatten(transform(
    nn_pieces(
      ${fold_lists}),
    piece -> split(
      ${fold_values}, ' '))),
  nn_token -> replace(nn_token, chr(9), ' '));

-- The rules count words from 1, and look one further.
MACRO nn_sql_fold(words) AS nn_sql_fold_lists(transform(array(array('') || words || array('')), nn_words ->
  array_join(transform(slice(nn_words, 2, size(nn_words) - 2), (nn_word, nn_i) -> nn_sql_fold_word(nn_words, nn_i + 1)), ' '))[0]);

MACRO nn_prose_tokens(text, folds) AS flatten(transform(nn_pieces(text, '[^${space}]+'), nn_chunk ->
  if(folds AND ${encode/tokenizer/is_address.sql}, array('<address>'),
     transform(nn_pieces(nn_chunk, ${prose}), nn_word -> if(folds AND nn_matches(nn_word, '[0-9]'), '<num>', nn_word)))));

MACRO nn_tokens(text, tokenizer) AS transform(array(coalesce(text, '')), nn_whole ->
  CASE WHEN length(nn_whole) > ${longest} THEN raise_error(${too_long})
       WHEN tokenizer = 'char' THEN nn_pieces(nn_whole, '(?s).')
       WHEN tokenizer LIKE 'word%' THEN nn_prose_tokens(nn_lower(nn_whole), tokenizer = 'word')
       WHEN tokenizer = 'sql' THEN nn_sql_fold(nn_sql_words(nn_whole))
       ELSE nn_sql_words(nn_whole) END)[0];

MACRO nn_sql_spell(a, b, c) AS
  ${spell};

MACRO nn_text(tokens, tokenizer) AS
  CASE left(tokenizer, 4)
    WHEN 'char' THEN array_join(tokens, '')
    WHEN 'word' THEN regexp_replace(array_join(tokens, ' '), ' ([,.;:!?)])', '\1', 'g')
    ELSE array_join(transform(tokens, (nn_token, nn_i) ->
      nn_sql_spell(coalesce(get(tokens, nn_i - 2), ''), coalesce(get(tokens, nn_i - 1), ''), nn_token)), '') END;

MACRO nn_shape(tokens) AS sha2(array_join(tokens, chr(31)), 256);

MACRO nn_spaced(tokens) AS array_join(tokens, ' ');

-- A text's ids and that of its end. Token 0 is the start, 1 the end, and 2 any outside the vocabulary.
MACRO nn_ids(labels, tokens) AS
  (transform(tokens, nn_token -> float(coalesce(nullif(array_position(labels, nn_token), 0) - 1, 2))) || array(1F));

-- For each id, the window of those before it. `start` counts the ids before its targets.
MACRO nn_windows(ids, tokens, context) AS transform(ids, (nn_id, nn_p) -> struct(
  nn_p AS start, transform(sequence(nn_p - context, nn_p - 1), nn_q -> coalesce(get(ids, nn_q), 0F)) AS input,
  array(nn_id) AS targets, slice(tokens, nn_p + 1, 1) AS words));

-- A transformer's windows go on by half of their length. An id that one has predicted is no target of the next.
MACRO nn_sequences(ids, tokens, context) AS transform(
  sequence(0, greatest(0, size(ids) - int(context div 2) - 1), int((context + 1) div 2)), nn_p -> struct(
    nn_p AS start, transform(slice(ids, nn_p + 1, context), (nn_id, nn_k) -> coalesce(get(ids, nn_p + nn_k - 1), 0F)) AS input,
    transform(slice(ids, nn_p + 1, context), (nn_id, nn_k) -> if(nn_p = 0 OR nn_k >= context div 2, nn_id, NULL)) AS targets,
    slice(tokens, nn_p + 1, context) AS words));
