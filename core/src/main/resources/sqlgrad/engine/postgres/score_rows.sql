SELECT target, nn_logits::real[] AS output, ${schema}.nn_loss_of_one(${loss}, nn_logits, target) AS loss
FROM (
  ${encode/labelled_examples.sql} OFFSET NULL
) AS source, ${schema}.nn_answer(${model}, NULL, ${numbers}, ${texts}, ${checked_elements})
-- The planner would expect few rows to pass IS NOT NULL.
WHERE num_nulls(target) <> 1
