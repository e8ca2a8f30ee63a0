SELECT *, row_number() OVER (PARTITION BY split ORDER BY draw, key) - 1 AS rank, count(*) OVER (PARTITION BY split) AS peers FROM ${records} AS records
