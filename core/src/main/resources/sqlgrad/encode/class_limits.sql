SELECT 'classes' AS limited, classes AS amount, ${encode/target_title.sql} AS asker FROM ${target_profile} AS profile WHERE ${task} = 'classify'
