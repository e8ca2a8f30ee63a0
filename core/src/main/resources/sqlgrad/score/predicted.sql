CASE WHEN ${loss} LIKE 'rectified%' AND score < 0 THEN 0 ELSE score END
