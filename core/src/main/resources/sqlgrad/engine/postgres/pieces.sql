CREATE OR REPLACE FUNCTION nn_words(cell text) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT (regexp_matches(nn_lowered(left(cell, 4000)) COLLATE "C", ${word}, 'g'))[1]);

-- A word itself, with the next one, and in runs of four letters.
CREATE OR REPLACE FUNCTION nn_word_pieces(word text, next_word text) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY[word, word || ' ' || next_word] || ARRAY(SELECT '#' || substr('<' || word || '>', generate_series(1, length(word) - 1), 4));

CREATE OR REPLACE FUNCTION nn_text_pieces(cell text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
DECLARE
  words text[] := nn_words(cell);
BEGIN
  RETURN ARRAY(SELECT DISTINCT piece COLLATE "C" FROM (SELECT unnest(nn_word_pieces(unnest(words), unnest(words[2:]))) AS piece) AS pieces WHERE piece IS NOT NULL);
END $$;
