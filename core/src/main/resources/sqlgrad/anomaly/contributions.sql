-- How far the score would fall if one column had its best alternative. Gradients would also blame columns that agree, as a total does with its parts.
SELECT nn_row, max(own) AS prediction, column_name, CAST(NULL AS VARCHAR) AS word, max(own) - min(nn_value) AS contribution
FROM (SELECT nn_row, column_name, nn_value, CASE WHEN changed_number IS NULL THEN nn_value END AS own FROM ${tried}) AS scored
GROUP BY nn_row, column_name
