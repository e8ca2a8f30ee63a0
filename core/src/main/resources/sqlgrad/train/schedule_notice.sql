SELECT concat('The source now gives ', ${examples}, ' examples where it gave ', other_examples, ', so the batches differ.') AS message
FROM ${resumed_schedule} AS resumed WHERE other_examples > 0
