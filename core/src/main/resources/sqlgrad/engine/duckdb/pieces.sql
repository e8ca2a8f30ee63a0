CREATE OR REPLACE MACRO ${schema}.nn_words(cell) AS regexp_extract_all(${schema}.nn_lowered(left(cell, 4000)), ${word});

-- A word itself, with the next one, and in runs of four letters.
CREATE OR REPLACE MACRO ${schema}.nn_word_pieces(word, next_word) AS
  [word, word || ' ' || next_word] || list_transform(range(1, length(word)), lambda nn_at: '#' || substring('<' || word || '>', nn_at, 4));

CREATE OR REPLACE MACRO ${schema}.nn_text_pieces(cell) AS
  list_distinct(list_transform([${schema}.nn_words(cell)], lambda nn_all:
    flatten(list_transform(nn_all, lambda nn_word, nn_i: ${schema}.nn_word_pieces(nn_word, nn_all[nn_i + 1]))))[1]);
