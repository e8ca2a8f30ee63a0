floor(1000 * ${raw_a} + 0.5)
