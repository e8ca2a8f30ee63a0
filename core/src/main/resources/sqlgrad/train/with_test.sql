(${examples_to_stage})
UNION ALL
(${record_examples})
