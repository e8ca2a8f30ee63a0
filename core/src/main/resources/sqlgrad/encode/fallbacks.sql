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
         CASE WHEN kind = 'category' THEN CASE WHEN v = 0 OR (v > 0 AND statistic IS NOT NULL AND known IS NULL) THEN 'unseen' END
              WHEN v IS NULL THEN CASE WHEN ${schema}.nn_is_mark(t) = FALSE THEN 'unreadable' END
              WHEN v < far_below OR -v < -far_above THEN 'far' END AS fault -- Negated, since NaN is above every number.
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
  -- A column of digests knows its values by the keys of a statistic.
  LEFT JOIN (
    SELECT feature AS keyed_feature, min(statistic) AS statistic FROM ${schema}.nn_version_input WHERE version = ${version} AND other_raw IS NULL GROUP BY feature
  ) AS keyed ON keyed_feature = feature AND salt IS NOT NULL
  LEFT JOIN (
    SELECT DISTINCT CAST(nn_element AS BIGINT) - CAST(nn_element AS BIGINT) % 100000 AS known FROM (
      ${digest_entries}
    ) AS entries
  ) AS keys ON known = CASE WHEN statistic IS NOT NULL THEN 100000 * ${schema}.nn_probe(statistic, 0, v, NULL) END
) AS judged
WHERE fault IN (${faults})
GROUP BY feature, fault
