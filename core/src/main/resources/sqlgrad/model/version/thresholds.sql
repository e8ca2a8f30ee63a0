SELECT trade_off.*, (flagged - recall * positives) / nullif(negatives, 0) AS false_positive_rate
FROM (
  ${score/trade_off.sql}
) AS trade_off
CROSS JOIN (
  SELECT sum(yes) AS positives, sum(no) AS negatives FROM (
    ${counts}
  ) AS counts
) AS totals
ORDER BY threshold
