UPDATE t
SET ${assignments}
FROM ${engine/sqlserver/with_gradients.sql}${row_sums}
WHERE t.version = @version;
