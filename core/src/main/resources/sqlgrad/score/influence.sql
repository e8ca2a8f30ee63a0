CASE WHEN ${task} = 'anomaly' THEN contribution ELSE abs(contribution) END DESC, column_name, word
