MACRO nn_is_mark(cell) AS ${is_mark};

MACRO nn_truth(cell) AS
  ${encode/read/truth.sql};

MACRO nn_float(cell) AS try_cast(regexp_extract(cell, ${plain_numeral}, 0) AS DOUBLE);

MACRO nn_read_number(cell, spelling) AS
  ${encode/read/number.sql};

MACRO nn_numeral(text) AS regexp_replace(
  CASE WHEN regexp_like(text, 'E(-4|[7-9]|1[0-5])$') THEN string(CAST(text AS DECIMAL(38, 21))) ELSE text END,
  '(\.[0-9]*[1-9])0+$|\.0+$', '\1', 'g');

-- Seconds since 1970. A time with no zone is in UTC. Spark would read a bare year or time too.
MACRO nn_epoch(text) AS
  CASE WHEN regexp_like(text, '^ *\d+-\d+-\d') THEN unix_micros(try_cast(text AS TIMESTAMP)) / 1e6 END;

MACRO nn_read_moment(cell, spelling) AS
  ${encode/read/moment.sql};

MACRO nn_plain_interval(text) AS regexp_replace(
  regexp_replace(text, '^INTERVAL .(-?)(\d+) ([\d:.]+). DAY TO (?:MINUTE|SECOND)$', '\1\2 days \1\3', 'g'),
  '^INTERVAL .(-?\d+:[\d:.]+). HOUR TO \w+$', '\1', 'g');

MACRO nn_group(text, pattern) AS coalesce(try_cast(regexp_extract(text, pattern) AS DOUBLE), 0);

MACRO nn_span(text) AS CASE WHEN text IS NOT NULL THEN
  31557600 * nn_group(text, '([-+]?\d+) year') + 2592000 * nn_group(text, '([-+]?\d+) mon') + 86400 * nn_group(text, '([-+]?\d+) day')
  + if(regexp_like(text, '-\d+:'), -1, 1) * (3600 * nn_group(text, '(\d+):') + 60 * nn_group(text, ':(\d+)') + nn_group(text, ':\d+:([\d.]+)')) END;

MACRO nn_read_duration(cell) AS
  ${encode/read/duration.sql};

MACRO nn_lowered(text) AS lower(text);

MACRO nn_fold(cell) AS
  ${encode/read/fold.sql};

MACRO nn_place(texts, text) AS nullif(array_position(texts, text), 0);

-- Spark cannot compose accents, but this collation takes both forms for the same.
MACRO nn_alike(texts, text) AS nn_place(transform(texts, nn_text -> collate(nn_text, 'UNICODE')), collate(text, 'UNICODE'));

MACRO nn_read_category(cell, categories, folded) AS
  ${encode/read/category.sql};

MACRO nn_salted(salt, cell) AS ${encode/lookup/salted.sql};

MACRO nn_probe(statistic, fold, a, b) AS (
  ${encode/lookup/probe.sql});

-- The value that a lookup table has for a probe, or NULL, by a binary search.
MACRO nn_look_up(entries, probe) AS transform(array(probe * 100000), nn_from -> nullif(greatest(-1, get(entries,
  aggregate(sequence(20, 0), -1, (nn_at, nn_bit) -> if(get(entries, nn_at + shiftleft(1, nn_bit)) < nn_from + 100000, nn_at + shiftleft(1, nn_bit), nn_at))) - nn_from), -1))[0];

-- Where a number lies among the edges of its bins, from 0 to 1.
MACRO nn_position(number, edges) AS transform(array(array_size(filter(edges, nn_edge -> nn_edge <= number))), nn_n ->
  CASE nn_n WHEN 0 THEN 0 WHEN array_size(edges) THEN 1
            ELSE (nn_n - 1 + (number - edges[nn_n - 1]) / (edges[nn_n] - edges[nn_n - 1])) / (array_size(edges) - 1) END)[0];

-- Each word of a text, itself, with the next one, and in runs of four letters.
MACRO nn_text_pieces(cell) AS transform(array(nn_pieces(nn_lowered(left(coalesce(cell, ''), 4000)), ${word})), nn_all ->
  array_compact(flatten(transform(nn_all, (nn_word, nn_i) -> array(nn_word, nn_word || ' ' || get(nn_all, nn_i + 1))
    || transform(sequence(1, length(nn_word)), nn_at -> if(nn_at < length(nn_word), '#' || substring('<' || nn_word || '>', nn_at, 4), NULL))))))[0];
