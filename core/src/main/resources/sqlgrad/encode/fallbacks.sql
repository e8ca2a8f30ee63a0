-- For each column, the cells that the version cannot take as they are.
SELECT concat('Column "', min(column_name), '": ', sum(n), CASE fault
  WHEN 'unreadable' THEN concat(' unreadable, such as "', min(example), '"; taken as missing.')
  WHEN 'unseen' THEN concat(' unseen or rare in training, such as "', min(example), '"; taken as any other value.')
  ELSE concat(' far outside the training range, such as ', min(example), '.') END) AS message
FROM (
  SELECT feature, column_name, n,
         CASE WHEN t IS NOT NULL THEN left(t, 40)
              WHEN kind = 'moment' AND abs(v) < 1e14 THEN concat('one in the year ', CAST(floor(1970 + v / 31556952) AS INTEGER))
              ELSE CAST(v AS VARCHAR) END AS example,
         coalesce(${encode/fault.sql},
                  CASE WHEN v < far_below OR -v < -far_above THEN 'far' END) AS fault -- Negated, since NaN is above every number.
  FROM (
    SELECT f.feature, column_name, kind, salt, far_below, far_above, t, n, CASE WHEN t IS NULL THEN x ELSE
      ${read_text} END AS v
    FROM (
      SELECT feature, x, min(t) AS t, count(*) AS n FROM ${sample_cells} AS cells
      WHERE x IS NOT NULL OR t IS NOT NULL GROUP BY feature, x, t COLLATE "C"
    ) AS c JOIN (
      ${encode/bounds.sql}
    ) AS f ON f.feature = c.feature OFFSET NULL
  ) AS read_cells
  ${encode/known_keys.sql}
) AS judged
WHERE fault IN (${faults})
GROUP BY feature, fault
