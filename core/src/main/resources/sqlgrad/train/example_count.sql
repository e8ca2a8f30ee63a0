SELECT count(*) AS counted FROM (
  ${rows}
) AS examples WHERE split = 'train'
