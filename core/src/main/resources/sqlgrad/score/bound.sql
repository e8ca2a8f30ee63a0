-- One end of an interval, in the units of the outputs.
CASE WHEN factors IS NOT NULL THEN greatest(CASE WHEN loss LIKE 'rectified%' THEN 0 ELSE -1e300 END,
  outputs[1] + side * ${schema}.nn_reach(side, outputs) * factors[
    CASE WHEN outputs[1] >= starts[5] THEN 5 WHEN outputs[1] >= starts[4] THEN 4 WHEN outputs[1] >= starts[3] THEN 3 WHEN outputs[1] >= starts[2] THEN 2 ELSE 1 END]) END
