-- One of a row's arrays of cells, with the value that a decoy has in one place.
CASE WHEN ${value} IS NULL THEN ${cells_given}
     ELSE (${schema}.nn_padded(${cells_given}, 1000, NULL))[1:spoilt_place - 1] || ARRAY[${value}]
          || (${cells_given})[spoilt_place + 1:] END
