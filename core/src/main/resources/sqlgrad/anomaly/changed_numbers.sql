-- A row's numbers, of which one may be changed. A number overrides the text in its place.
CASE WHEN changed_number IS NULL THEN ${numbers}
     ELSE (${schema}.nn_padded(${numbers}, 1000, NULL))[1:changed_place - 1] || ARRAY[changed_number] || (${numbers})[changed_place + 1:] END
