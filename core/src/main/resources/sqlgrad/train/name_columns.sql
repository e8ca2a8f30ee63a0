UPDATE ${schema}.nn_version SET
  input_column = coalesce(${option_new_input}, ${option_text}, input_column),
  target_column = CASE WHEN task <> 'language' THEN coalesce(${option_new_target}, ${option_target}, target_column) END
WHERE version = ${version};
