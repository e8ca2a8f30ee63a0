-- The regular expression of one lexeme. Whatever is opened and never closed runs to the end.
CREATE OR REPLACE MACRO ${schema}.nn_sql_pattern(tags, escapes) AS '(?s)' || concat_ws('|',
  '/\*(?:/\*(?:/\*.*?(?:\*/|$)|.)*?(?:\*/|$)|.)*?(?:\*/|$)',
  -- RE2 has no back references, so each dollar tag in the text gets its own branch.
  array_to_string(list_transform(list_append(tags, ''), lambda nn_tag:
    '\$' || nn_tag || '\$.*?(?:\$' || nn_tag || '\$|$)'), '|'),
  '\$[${letter}][${letter}\d]*\$.*',
  '%s\b',
  ${lexemes});

-- Cuts text into lexemes, with its spaces and comments. Most texts share one compiled pattern.
CREATE OR REPLACE MACRO ${schema}.nn_sql_lexemes(text) AS
  CASE WHEN regexp_matches(text, '\$[${letter}][${letter}\d]*\$|\\[''"]')
       THEN regexp_extract_all(text, ${schema}.nn_sql_pattern(
         list_sort(list_distinct(regexp_extract_all(text, '\$([${letter}][${letter}\d]*)\$', 1)), 'ASC')[:100],
         regexp_matches(text, '\\[''"]') AND NOT regexp_matches(text,
           ${well_quoted})))
       ELSE regexp_extract_all(text, ${schema}.nn_sql_pattern([]::VARCHAR[], FALSE)) END;

CREATE OR REPLACE MACRO ${schema}.nn_sql_words(text) AS
  list_transform(
    list_filter(${schema}.nn_sql_lexemes(text), lambda nn_lexeme: NOT regexp_matches(nn_lexeme, '^(?:[${space}]|--|#[ \t]|/\*)')),
    lambda nn_lexeme: translate(nn_lexeme, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'));

CREATE OR REPLACE MACRO ${schema}.nn_sql_fold_word(words, i) AS
  ${fold_word};

CREATE OR REPLACE MACRO ${schema}.nn_sql_fold_lists(joined) AS
  regexp_extract_all(
    ${fold_lists})
  .list_transform(lambda piece: string_split(
    ${fold_values}, ' '))
  .flatten()
  .list_transform(lambda nn_token: replace(nn_token, chr(9), ' '));

CREATE OR REPLACE MACRO ${schema}.nn_sql_tokens(text, keep_literals) AS
  ([${schema}.nn_sql_words(coalesce(text, ''))])
  .list_transform(lambda nn_words: {words: nn_words, joined: array_to_string(list_transform(
    range(1, if(keep_literals, 0, len(nn_words)) + 1), lambda nn_i: ${schema}.nn_sql_fold_word(nn_words, nn_i)), ' ')})
  .list_transform(lambda nn_cut: if(coalesce(nn_cut.joined, '') = '', nn_cut.words, ${schema}.nn_sql_fold_lists(nn_cut.joined)))[1];

CREATE OR REPLACE MACRO ${schema}.nn_sql_spell(a, b, c) AS
  ${spell};

CREATE OR REPLACE MACRO ${schema}.nn_sql_text(tokens) AS
  list_transform([['', ''] || list_filter(tokens::VARCHAR[], lambda nn_token: nn_token NOT IN ('<s>', '</s>'))], lambda nn_all:
    array_to_string(list_transform(range(3, len(nn_all) + 1), lambda nn_i:
      ${schema}.nn_sql_spell(nn_all[nn_i - 2], nn_all[nn_i - 1], nn_all[nn_i])), ''))[1];

CREATE OR REPLACE MACRO ${schema}.nn_prose_tokens(text, folds) AS
  flatten(list_transform(regexp_extract_all(text, '[^${space}]+'), lambda nn_chunk:
    CASE WHEN folds AND ${encode/tokenizer/is_address.sql} THEN ['<address>']
         ELSE list_transform(regexp_extract_all(nn_chunk, ${prose}), lambda nn_word: if(folds AND regexp_matches(nn_word, '[0-9]'), '<num>', nn_word)) END));

CREATE OR REPLACE MACRO ${schema}.nn_tokens(text, tokenizer) AS
  CASE
    WHEN length(text) > ${longest} THEN error(${too_long})
    WHEN tokenizer = 'char' THEN regexp_extract_all(coalesce(text, ''), '(?s).')
    WHEN tokenizer LIKE 'word%' THEN ${schema}.nn_prose_tokens(
      translate(coalesce(text, ''), 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'), tokenizer = 'word')
    ELSE ${schema}.nn_sql_tokens(text, tokenizer = 'sql_literals') END;

CREATE OR REPLACE MACRO ${schema}.nn_text(tokens, tokenizer) AS
  CASE left(tokenizer, 4)
    WHEN 'char' THEN array_to_string(list_filter(tokens, lambda nn_token: nn_token <> '</s>'), '')
    WHEN 'word' THEN regexp_replace(array_to_string(list_filter(tokens, lambda nn_token: nn_token <> '</s>'), ' '), ' ([,.;:!?)])', '\1', 'g')
    ELSE ${schema}.nn_sql_text(tokens) END;

CREATE OR REPLACE MACRO ${schema}.nn_shape(tokens) AS sha256(array_to_string(tokens, chr(31)));

CREATE OR REPLACE MACRO ${schema}.nn_spaced(tokens) AS array_to_string(tokens, ' ');
