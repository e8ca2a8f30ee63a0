-- Rows of the same moment stay together, and the earliest always train.
WITH moments AS (
  SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC NULLS LAST) AS back, count(*) AS n FROM ${records} GROUP BY recency
)
SELECT * EXCEPT (split), if(
  recency > (SELECT min(recency) FROM ${records})
  AND recency >= (SELECT max(recency) FROM moments WHERE ${held_out} BETWEEN back - n + 1 AND back), 'validation', split) AS split
FROM ${records}
