-- How far a quantile lies from the prediction, on the low side (-1) or the high (1).
CASE WHEN loss LIKE 'rectified%' THEN greatest(side * (greatest(outputs[CASE side WHEN 1 THEN 3 ELSE 2 END], 0) - greatest(outputs[1], 0)), 0)
     ELSE greatest(side * (outputs[CASE side WHEN 1 THEN 3 ELSE 2 END] - outputs[1]), 0) END + 1e-3
