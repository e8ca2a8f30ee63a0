-- An input is live unless it is zero in the whole batch. The other rows of live_input_t are NULL.
SELECT * EXCLUDE (input), list_transform(input, lambda line: list_transform(live, lambda j: line[j])) AS live_input
FROM (
  SELECT *, list_filter(generate_series(1, length), lambda j: live_input_t[j] IS NOT NULL) AS live
  FROM (
    SELECT *, list_transform(
      list_transform(generate_series(1, length), lambda j: list_transform(input, lambda line: line[j])),
      lambda line: CASE WHEN list_inner_product(line, line) > 0 THEN line END) AS live_input_t
    FROM (
      ${batch}
    )
  )
)
