-- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
-- prove little, so this is a lower bound.
power(${schema}.nn_clamp(sqrt(CAST(coalesce(${singles}, 0) AS DOUBLE PRECISION)) - 2, 0, 1e9), 2) / ${schema}.nn_clamp(CAST(calls AS DOUBLE PRECISION), 1, 1e18)
