CREATE TABLE #staged (split VARCHAR(10) ${binary}, batch INT, i INT, input NVARCHAR(MAX) ${binary}, targets VARCHAR(40) ${binary}, PRIMARY KEY (split, batch, i));
