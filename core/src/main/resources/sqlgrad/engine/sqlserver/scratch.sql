CREATE TABLE #record (place INT PRIMARY KEY, row_key NVARCHAR(4000) ${binary}, content NVARCHAR(MAX) ${binary}, answer NVARCHAR(MAX) ${binary}, split VARCHAR(10) ${binary});
CREATE TABLE #token (place INT, pos INT, token NVARCHAR(MAX) ${binary}, PRIMARY KEY (place, pos));
