(SELECT ${row_key} AS key, CAST(${row_ordinal} AS BIGINT) AS ordinal, ${row_recency} AS recency, ${row_fingerprint} AS fingerprint,
        ${row_number} AS target_number, ${row_text} AS target_text, ${row_document} AS document,
        ${row_cells}
 FROM ${relation} AS source ${engine/fence.sql})
