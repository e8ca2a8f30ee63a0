SELECT CASE
  WHEN ${option_resume} = TRUE AND ${option_target} IS NULL AND ${option_text} IS NULL AND ${option_task} IS NULL
    THEN concat('there is no run of model "', ${model}, '" to resume.')
  WHEN ${option_replace} = TRUE THEN NULL
  WHEN checkpoint_step > 0
    THEN concat('the training of model "', ${model}, '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
  WHEN ${option_only_if_better} = FALSE AND published IS NOT NULL
    THEN concat('model "', ${model}, '" already exists. Choose another name', CASE WHEN ${option_create} = TRUE THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
END AS message
FROM (SELECT ${store/published.sql} AS published) AS names,
     (SELECT max(steps) AS checkpoint_step FROM ${schema}.nn_version WHERE version IN (
       ${store/unfinished.sql}
     )) AS interrupted
