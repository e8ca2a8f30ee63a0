-- An input is live unless it is zero in the whole batch. The other rows of live_input_t are NULL.
SELECT * EXCLUDE (input), list_transform(input, lambda row_i: list_transform(live, lambda j: row_i[j])) AS live_input
FROM (
  SELECT *, list_filter(generate_series(1, length), lambda j: live_input_t[j] IS NOT NULL) AS live
  FROM (
    SELECT *, list_transform(
      list_transform(generate_series(1, length), lambda j: list_transform(input, lambda row_i: row_i[j])),
      lambda row_i: CASE WHEN list_inner_product(row_i, row_i) > 0 THEN row_i END) AS live_input_t
    FROM (
      ${batch}
    )
  )
)
