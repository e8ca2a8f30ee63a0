SELECT * FROM (
  ${score/trade_off.sql}
) AS trade_off ORDER BY threshold
