-- Each use of an id, and one more that opens its run, is coded as a number. Sorted, those of one id lie together.
([{uses: list_sort(list_transform(range(${height}), lambda id: id * 65536) || flatten(list_transform(${rows}, lambda row_i, i:
           list_transform(range(${columns} - ${width} + 1, len(row_i) + 1), lambda k: row_i[k]::BIGINT * 65536 + i))), 'ASC'),
   shares: list_transform(list_zip(${sums}, ${rows}), lambda pair: list_transform(generate_series(${columns} - ${width} + 1, ${columns}), lambda j:
             (pair[1][j] / sqrt(greatest(1, len(pair[2]) - ${columns} + ${width})))::FLOAT))}])
.list_transform(lambda coded: list_transform([list_filter(generate_series(1, len(coded.uses) + 1), lambda k: coalesce(coded.uses[k] % 65536, 0) = 0)], lambda starts:
  list_transform(generate_series(1, ${height}), lambda id:
    list_transform([list_transform(range(starts[id] + 1, starts[id + 1]), lambda k: coded.shares[coded.uses[k] % 65536])], lambda named:
      list_transform(generate_series(1, ${width}), lambda j: coalesce(list_sum(list_transform(named, lambda piece: piece[j])), 0)::FLOAT))[1]))[1])[1]
