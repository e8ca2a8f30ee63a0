1e0 * repeats * ${examples} >= 2e0 * sampled * sampled
