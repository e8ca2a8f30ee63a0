-- Otherwise the planner would compute these columns wherever they are read.
OFFSET NULL
