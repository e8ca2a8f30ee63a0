CREATE OR REPLACE MACRO ${schema}.nn_is_mark(cell) AS ${is_mark};

CREATE OR REPLACE MACRO ${schema}.nn_truth(cell) AS
  ${encode/read/truth.sql};

CREATE OR REPLACE MACRO ${schema}.nn_float(cell) AS TRY_CAST(regexp_extract(cell, ${plain_numeral}) AS DOUBLE);

CREATE OR REPLACE MACRO ${schema}.nn_read_number(cell, spelling) AS
  ${encode/read/number.sql};

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE MACRO ${schema}.nn_epoch(text) AS list_transform([text], lambda nn_t:
  epoch(CASE WHEN regexp_matches(nn_t, ':[0-9]{2}(?:\.[0-9]+)? ?(?:[A-Za-z].*|[-+][0-9:]{2,5})$') THEN timezone('UTC', TRY_CAST(nn_t AS TIMESTAMPTZ))
             ELSE TRY_CAST(nn_t AS TIMESTAMP) END))[1];

CREATE OR REPLACE MACRO ${schema}.nn_read_moment(cell, spelling) AS
  ${encode/read/moment.sql};

CREATE OR REPLACE MACRO ${schema}.nn_span(text) AS epoch(TRY_CAST(replace(text, '+', '') AS INTERVAL));

CREATE OR REPLACE MACRO ${schema}.nn_read_duration(cell) AS
  ${encode/read/duration.sql};

CREATE OR REPLACE MACRO ${schema}.nn_lowered(text) AS lower(nfc_normalize(text));

CREATE OR REPLACE MACRO ${schema}.nn_fold(cell) AS
  ${encode/read/fold.sql};

-- Categories that fold to the same get '', since a third spelling could be either.
CREATE OR REPLACE MACRO ${schema}.nn_folded(categories) AS
  list_transform([list_transform(categories, lambda nn_c: ${schema}.nn_fold(nn_c))], lambda nn_all:
    list_transform(nn_all, lambda nn_c, nn_i: if(list_contains(nn_all[:nn_i - 1] || nn_all[nn_i + 1:], nn_c), '', nn_c)))[1];

CREATE OR REPLACE MACRO ${schema}.nn_place(texts, text) AS list_position(texts, text::VARCHAR COLLATE "C");

CREATE OR REPLACE MACRO ${schema}.nn_alike(texts, text) AS ${schema}.nn_place(texts, text);

CREATE OR REPLACE MACRO ${schema}.nn_read_category(cell, categories, folded) AS
  ${encode/read/category.sql};

${engine/duckdb/lookup.sql}

${engine/duckdb/pieces.sql}
