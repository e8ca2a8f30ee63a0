CASE WHEN ${x} < ${s_start} THEN ${s_low}
     WHEN -${x} < -${s_stop} THEN CASE WHEN ${s_start} = ${s_stop} THEN ${s_low} ELSE ${s_high} END -- Negated, since NaN is above every number.
     WHEN ${x} < ${s_stop} AND ${s_start} = ${s_low} AND ${s_stop} = ${s_high} THEN ${x} -- A wide ramp would round it.
     WHEN ${x} < ${s_stop} THEN ${s_low} + (${s_high} - ${s_low}) * ((${x} - ${s_start}) / (${s_stop} - ${s_start}))
     WHEN ${x} = ${s_stop} THEN ${s_high}
     ELSE ${s_blank} END
