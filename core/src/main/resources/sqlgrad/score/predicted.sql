CASE WHEN ${loss} = 'rectified_error' AND score < 0 THEN 0 ELSE score END
