list_transform([list_transform(range(${columns} - ${width} + 1, len(${row}) + 1), lambda k: ${table}[${row}[k]::INTEGER + 1])], lambda named:
  list_resize(${row}, ${columns} - ${width}) || list_transform(generate_series(1, ${width}), lambda j:
    coalesce(list_sum(list_transform(named, lambda piece: piece[j])) / sqrt(len(named)), 0)::FLOAT))[1]
