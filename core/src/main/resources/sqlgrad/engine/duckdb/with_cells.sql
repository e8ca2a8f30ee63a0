(SELECT *, ${numbers} AS nn_numbers, ${texts} AS nn_texts, ${elements} AS nn_elements FROM ${relation} AS source)
