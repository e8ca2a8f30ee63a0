SELECT concat('New shapes are rare in these ', sum(calls), ' statements, so all ', count(DISTINCT shape), ' shapes are learnt, and an audit marks every new one.') AS message
FROM ${runs} AS runs WHERE ${audit/is_routine.sql} HAVING sum(calls) >= 100
