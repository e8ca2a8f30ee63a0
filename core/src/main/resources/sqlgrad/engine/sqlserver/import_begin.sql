${session_settings}
DECLARE @model NVARCHAR(MAX) = ${model}, @version INT;
DECLARE @lines TABLE (version INT, layer INT, parameter VARCHAR(40), slot VARCHAR(40), i INT, elements NVARCHAR(MAX));
EXEC nn_check_name @model, 1;
SELECT @version = NEXT VALUE FOR nn_version_id;
BEGIN TRANSACTION;
INSERT INTO nn_name (model, version) VALUES (@model, @version);
