CASE WHEN ${schema}.nn_matches(${text}, '^(?:[-+]?[0-9]{1,6} (?:year|mon|month|day)s?,? ?){0,3}(?:[-+]?[0-9]{1,6}:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?)?)?$')
       THEN ${schema}.nn_span(nullif(replace(${text}, ',', ''), ''))
     -- A time of day with a zone counts as the clock showed it.
     WHEN ${schema}.nn_matches(${text}, '^[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?)?(?:[-+][0-9:]{2,5}| ?[AaPp][Mm])$')
       THEN ${schema}.nn_span(regexp_replace(${text}, '[^0-9:.].*', '', 'g'))
            + CASE WHEN lower(${text}) LIKE '12:%am' THEN -43200 WHEN lower(${text}) LIKE '%pm' AND ${text} NOT LIKE '12:%' THEN 43200 ELSE 0 END END
