CASE WHEN ${x} < s.start THEN s.low
     WHEN -${x} < -s.stop THEN CASE WHEN s.start = s.stop THEN s.low ELSE s.high END -- Negated, since NaN is above every number.
     WHEN ${x} < s.stop THEN s.low + (s.high - s.low) * ((${x} - s.start) / (s.stop - s.start))
     WHEN ${x} = s.stop THEN s.high
     ELSE s.blank END
