-- Rows of the same moment stay together, and the earliest always train.
UPDATE ${records} SET split = 'validation'
WHERE recency > (SELECT min(recency) FROM ${records})
  AND recency >= (SELECT recency FROM ${records} ORDER BY recency DESC NULLS LAST OFFSET ${held_out} - 1 LIMIT 1);
