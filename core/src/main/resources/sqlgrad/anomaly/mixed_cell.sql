CASE WHEN spoilt = ${feature} THEN NULL
     WHEN swapped = ${feature} OR bits * ((CAST(1103515245 AS BIGINT) * ${feature} * ${feature} + 48271) % 2147483647) % 2147483647 < 2147483647 * spread THEN donor.${cell}
     ELSE own.${cell} END
