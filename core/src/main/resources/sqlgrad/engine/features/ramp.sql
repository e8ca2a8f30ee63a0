CASE WHEN ${x} < s.start THEN s.low
     WHEN ${x} > s.stop AND ${x} <> 'NaN' THEN CASE WHEN s.start = s.stop THEN s.low ELSE s.high END
     WHEN ${x} < s.stop THEN s.low + (s.high - s.low) * ((${x} - s.start) / (s.stop - s.start))
     WHEN ${x} = s.stop THEN s.high
     ELSE s.blank END
