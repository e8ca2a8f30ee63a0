SELECT ${encode/no_label_known.sql} AS message FROM (SELECT min(answer) AS unseen FROM ${records} AS records) AS labels
