SELECT records.* FROM ${records} AS records CROSS JOIN ${target_range} AS bounds WHERE quantity BETWEEN wild_below AND wild_above
