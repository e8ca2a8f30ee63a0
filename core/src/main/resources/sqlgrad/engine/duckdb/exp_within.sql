([list_select(${row}, range(${first}::INTEGER + 1, ${last}::INTEGER + 2))])
  .list_transform(lambda live: {live: live, top: list_max(live)})
  .list_transform(lambda span: list_resize(
    list_resize([0::FLOAT], ${first}::INTEGER, 0::FLOAT) || list_transform(span.live, lambda cell: exp(cell - span.top)::FLOAT), ${width}, 0::FLOAT))[1]
