-- Each text once for each user. Unless a text begins with #, a # in it is read as PostgreSQL's operator:
-- a comment could hide the rest of its line. A form feed after it tells the tokeniser so.
SELECT ${schema}.nn_tokens(uncommented, ${tokenizer}) AS tokens, document, ordinal, recency, who, calls, first_seen, last_seen
FROM (
  SELECT *, CASE WHEN ${tokenizer} LIKE 'sql%' AND document NOT LIKE '#%'
                 THEN replace(replace(document, '# ', concat('#', chr(12))), concat('#', chr(9)), concat('#', chr(12)))
                 ELSE document END AS uncommented
  FROM (
    SELECT min(document) AS document, min(ordinal) AS ordinal, min(recency) AS recency, who,
           sum(calls) AS calls, min(moment) AS first_seen, max(moment) AS last_seen
    FROM (
      SELECT ${row_document} AS document, CAST(${row_ordinal} AS BIGINT) AS ordinal, ${row_recency} AS recency,
             -- A comma and a space part the names in a list of users.
             nullif(replace(${audit/user_name.sql}, ', ', ','), '') ${binary} AS who,
             CAST(coalesce(${row_calls}, 1) AS BIGINT) AS calls, ${row_time} AS moment
      FROM ${relation} AS source
    ) AS given
    GROUP BY document COLLATE "C", who
  ) AS counted ${engine/fence.sql}
) AS texts ${engine/fence.sql}
