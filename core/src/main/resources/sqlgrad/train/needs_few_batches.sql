${parent} IS NULL AND ${task} <> 'language' AND ${option_test} IS NULL AND ${option_steps} < ${batches} / 2e0
