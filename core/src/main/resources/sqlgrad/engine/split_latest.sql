-- Rows of the same moment stay together, and the earliest always train.
UPDATE ${records} SET split = 'validation'
WHERE recency > (SELECT min(recency) FROM ${records})
  AND recency >= (SELECT recency FROM (SELECT recency, row_number() OVER (ORDER BY recency DESC NULLS LAST) AS back FROM ${records}) AS latest
                  WHERE back = ${held_out});
