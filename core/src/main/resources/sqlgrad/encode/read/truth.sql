CASE WHEN lower(${trimmed}) IN ('true', 't', 'yes', 'y', 'on', '1') THEN 1e0
     WHEN lower(${trimmed}) IN ('false', 'f', 'no', 'n', 'off', '0') THEN 0e0 END
