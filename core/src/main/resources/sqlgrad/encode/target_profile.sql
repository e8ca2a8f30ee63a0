SELECT count(DISTINCT target_number) + count(DISTINCT CASE WHEN target_number IS NULL THEN target_text COLLATE "C" END) AS classes,
       count(target_number) AS numbers,
       count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 9e18 THEN 1 END) AS fractions
FROM ${source} AS source
