SELECT ${train/ask_for_more.sql} AS message FROM ${resumed_schedule} AS resumed
WHERE new_epochs < 1 OR reached > new_batches * new_epochs OR ${option_steps} < ${steps}
