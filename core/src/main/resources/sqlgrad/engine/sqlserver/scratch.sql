CREATE TABLE #record (key NVARCHAR(MAX) ${binary}, ordinal BIGINT, split VARCHAR(10) ${binary}, content NVARCHAR(MAX) ${binary}, answer NVARCHAR(MAX) ${binary});
