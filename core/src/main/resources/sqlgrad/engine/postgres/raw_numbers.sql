coalesce(CASE WHEN ${e_slot} IS NULL THEN ${schema}.nn_raw_numbers(${e_features}, ${e_places}, ${e_kinds}, ${e_parts}, ${e_categories}, ${numbers}, ${texts}) END)
