SELECT concat('Skipped ', sum(freq), ' rows with a label that the model does not have, such as "', min(label), '".') AS message
FROM ${label_counts} AS seen WHERE ${task} = 'classify' AND ${encode/is_unseen.sql}
HAVING count(*) > 0
