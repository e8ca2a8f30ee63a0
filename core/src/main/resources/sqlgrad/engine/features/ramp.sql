CASE WHEN ${x} IS NULL OR ${x} = 'NaN' THEN s.blank
     WHEN ${x} = s.stop THEN s.high
     WHEN ${x} <= s.start OR s.start = s.stop THEN s.low
     WHEN ${x} > s.stop THEN s.high
     ELSE s.low + (s.high - s.low) * ((${x} - s.start) / (s.stop - s.start)) END
