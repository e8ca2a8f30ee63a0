list_transform(input, lambda row_i: list_transform(row_i, lambda cell, j: if(j > ${numbers}, ${size}_places[cell::INTEGER + 1] - 1, cell)::FLOAT)) AS input
