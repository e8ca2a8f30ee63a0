-- The training examples in blocks, each with its transpose. A batch has a part for each of its lanes.
SELECT int(batch * ${lanes} + block % ${lanes}) AS part, float(least(${batch}, ${examples} - batch * ${batch})) AS counted,
       input, transform(sequence(0, size(input[0]) - 1), j -> transform(input, line -> line[j])) AS input_t, target
FROM (
  SELECT batch, block, lines.input, lines.target
  FROM (
    SELECT nn_place div ${batch} AS batch, nn_place % ${batch} div ${block} AS block,
           sort_array(collect_list(struct(nn_place, input, targets[0] AS target))) AS lines
    FROM nn_numbered(
      (SELECT *, coalesce(ordinal div 65536, bigint(draw * ${buckets})) AS nn_bucket FROM ${shuffled} WHERE split = 'train'),
      ordinal, draw)
    GROUP BY ALL
  )
)
