CREATE TABLE #staged (split VARCHAR(10) ${binary}, batch INT, i INT, input NVARCHAR(MAX), targets VARCHAR(40), PRIMARY KEY (split, batch, i));
