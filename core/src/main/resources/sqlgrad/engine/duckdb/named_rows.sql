-- The first row is always one of them, so that there is never none.
SELECT number, unnest(list_distinct([0] || flatten(list_transform(input, lambda row_i: row_i[${numbers} + 1:]))))::INTEGER AS id FROM given
