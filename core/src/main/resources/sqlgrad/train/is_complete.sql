-- The published version is already all that is asked for.
${parent} = ${store/published.sql} AND ${option_more_epochs} IS NULL AND (
  ${option_steps} = ${steps}
  OR (${train/is_at_end.sql}
      AND (${option_epochs} = ${prior_epochs} + ${epochs} OR (${option_epochs} IS NULL AND ${option_steps} IS NULL))))
