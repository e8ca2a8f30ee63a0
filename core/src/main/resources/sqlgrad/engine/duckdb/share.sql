share${k} AS MATERIALIZED (
  WITH
  start AS (
    -- A share that gets no row works on one all the same, and does not count.
    SELECT * REPLACE (input[above + 1 : above + own] AS input, own AS batch,
                      target[above * (len(target) // batch) + 1 : (above + own) * (len(target) // batch)] AS target)
    FROM (
      SELECT *, batch * (${k} - 1) // ${shares} AS above, batch * ${k} // ${shares} > above AS counts, greatest(1, batch * ${k} // ${shares} - above) AS own
      FROM whole
    )
  ),

  ${stages}
  SELECT counts::FLOAT AS share${k}_counts,
    ${results}
  FROM finish
)
