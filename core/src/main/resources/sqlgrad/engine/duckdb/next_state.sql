SELECT step + 1 AS step, examples + counted AS examples,
  ${results},
  total_loss + loss * counted AS total_loss${carried}
FROM finish
