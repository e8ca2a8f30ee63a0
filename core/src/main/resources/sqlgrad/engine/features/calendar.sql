-- The moment itself, and how far into its year, its week and its day it is.
seconds,
seconds / 31556952 - floor(seconds / 31556952),
floor(seconds / 86400 + 3) - 7 * floor((seconds / 86400 + 3) / 7),
seconds - 86400 * floor(seconds / 86400)
