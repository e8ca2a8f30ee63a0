SELECT '--only-if-better cannot compare models of different targets, tasks or tokenisers. Use --replace.' AS message
FROM ${schema}.nn_version
WHERE version = ${store/published.sql}
  AND (task <> ${task} OR coalesce(target_column, '') <> coalesce(${target_column}, '') OR coalesce(tokenizer, '') <> coalesce(${tokenizer}, ''))
