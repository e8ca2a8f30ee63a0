-- Cuts text into lexemes. Whatever is opened and never closed runs to the end. The longest match
-- wins here, so each branch stops by looking ahead.
CREATE OR REPLACE FUNCTION nn_sql_words(string text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $body$
DECLARE
  tags text[] := ARRAY(
    SELECT DISTINCT hit[1] COLLATE "C"
    FROM regexp_matches(string COLLATE "C", '\$([${letter}][${letter}\d]*)\$', 'g') AS hit ORDER BY 1 LIMIT 100);
  escapes boolean := nn_matches(string, '\\[''"]') AND NOT nn_matches(string, ${well_quoted});
  pattern text := concat_ws('|',
    '/\*(?:(?!/\*|\*/).|/\*(?:(?!/\*|\*/).|/\*(?:(?!\*/).)*(?:\*/|$))*(?:\*/|$))*(?:\*/|$)',
    (SELECT string_agg(format('\$%1$s\$(?:(?!\$%1$s\$).)*(?:\$%1$s\$|$)', tag), '|') FROM unnest(tags || ''::text) AS tag),
    format('\$(?!(?:%s)\$)[${letter}][${letter}\d]*\$.*', array_to_string(tags, '|')),
    '%s\y',
    ${lexemes});
BEGIN
  RETURN ARRAY(
    SELECT lower(hit[1] COLLATE "C")
    FROM regexp_matches(string COLLATE "C", pattern, 'g') AS hit
    WHERE NOT nn_matches(hit[1], '^(?:[${space}]|--|#[ \t]|/\*)'));
END $body$;

-- Without a generic plan, each subscript of `words` would walk the array from its start.
CREATE OR REPLACE FUNCTION nn_sql_tokens(string text, keep_literals boolean) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 5000 ${settings} AS $body$
DECLARE
  words text[] := nn_sql_words(coalesce(string, ''));
  joined text;
BEGIN
  IF keep_literals OR cardinality(words) = 0 THEN
    RETURN words;
  END IF;
  joined := array_to_string(ARRAY(
    SELECT
      ${fold_word}
    FROM generate_series(1, cardinality(words)) AS i), ' ');
  RETURN ARRAY(
    SELECT replace(unnest(string_to_array(
             ${fold_values}, ' ')), chr(9), ' ')
    FROM (SELECT (regexp_matches(
            ${fold_lists}, 'g'))[1] AS piece) AS pieces);
END $body$;

CREATE OR REPLACE FUNCTION nn_sql_text(tokens text[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $body$
BEGIN
  RETURN array_to_string(ARRAY(
    SELECT
      ${spell}
    FROM (SELECT lag(c, 2, '') OVER places AS a, lag(c, 1, '') OVER places AS b, c
          FROM unnest(tokens) WITH ORDINALITY AS t (c, pos)
          WHERE c NOT IN ('<s>', '</s>')
          WINDOW places AS (ORDER BY pos)) AS triples), '');
END $body$;

CREATE OR REPLACE FUNCTION nn_prose_tokens(string text, folds boolean) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(
  SELECT CASE WHEN is_address THEN '<address>' WHEN folds AND nn_matches(word, '[0-9]') THEN '<num>' ELSE word END
  FROM (
    SELECT is_address, (regexp_matches(CASE WHEN is_address THEN '@' ELSE nn_chunk END, ${prose}, 'g'))[1] AS word
    FROM (SELECT nn_chunk, folds AND ${encode/tokenizer/is_address.sql} AS is_address
          FROM (SELECT (regexp_matches(string COLLATE "C", '[^${space}]+', 'g'))[1] AS nn_chunk) AS chunks) AS judged
  ) AS words);

CREATE OR REPLACE FUNCTION nn_tokens(string text, tokenizer text) RETURNS text[] IMMUTABLE PARALLEL SAFE COST 5000
RETURN CASE
  WHEN length(string) > ${longest} THEN ARRAY[nn_fail(${too_long})]
  WHEN tokenizer = 'char' THEN string_to_array(coalesce(string, ''), NULL)
  WHEN tokenizer LIKE 'word%' THEN nn_prose_tokens(lower(string COLLATE "C"), tokenizer = 'word')
  ELSE nn_sql_tokens(string, tokenizer = 'sql_literals') END;

CREATE OR REPLACE FUNCTION nn_text(tokens text[], tokenizer text) RETURNS text STABLE PARALLEL SAFE
RETURN CASE left(tokenizer, 4)
  WHEN 'char' THEN array_to_string(array_remove(tokens, '</s>'), '')
  WHEN 'word' THEN regexp_replace(array_to_string(array_remove(tokens, '</s>'), ' '), ' ([,.;:!?)])', '\1', 'g')
  ELSE nn_sql_text(tokens) END;

CREATE OR REPLACE FUNCTION nn_shape(tokens text[]) RETURNS text STABLE PARALLEL SAFE
RETURN nn_sha256(array_to_string(tokens, chr(31)));

CREATE OR REPLACE FUNCTION nn_spaced(tokens text[]) RETURNS text STABLE PARALLEL SAFE
RETURN array_to_string(tokens, ' ');
