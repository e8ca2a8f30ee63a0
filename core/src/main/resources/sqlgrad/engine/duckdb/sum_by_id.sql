-- Each use of an id, and one more that opens its run, is coded as a number. Sorted, those of one id lie together.
([{uses: list_sort(list_transform(range(${height}), lambda id: id << 32) || ${uses}, 'ASC'),
   pieces: ${pieces}}])
  .list_transform(lambda coded: list_transform([list_filter(generate_series(1, len(coded.uses) + 1), lambda k: coalesce(coded.uses[k] & 4294967295, 0) = 0)], lambda starts:
    list_transform(generate_series(1, ${height}), lambda id:
      list_transform([list_transform(range(starts[id] + 1, starts[id + 1]), lambda k: ((coded.uses[k] & 4294967295) - 1) * ${width})], lambda named:
        CASE WHEN len(named) = 0 THEN list_resize([0::FLOAT], ${width}, 0::FLOAT)
        ELSE list_transform(generate_series(1, ${width}), lambda j: list_sum(list_transform(named, lambda k: coded.pieces[k + j]))::FLOAT) END)[1]))[1])[1]
