SELECT step, examples, total_loss / examples AS mean_loss, last_rate,
       loss <= ${largest_loss} AND (SELECT bool_and(isfinite(list_inner_product(elements, elements))) FROM (${trained})) AS sound
FROM ${state}
