-- How far a quantile lies from the prediction, on the low side (-1) or the high (1). One that was learnt badly may lie
-- beside it or past it, and is then given a fifth of the other's distance.
greatest(side * (outputs[CASE side WHEN 1 THEN 3 ELSE 2 END] - outputs[1]), abs(outputs[3] - outputs[2]) / 5) + 0.005
