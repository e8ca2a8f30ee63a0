-- One batch of the caller's #staged, as `input` and `target`.
CREATE PROCEDURE ${schema}.nn_read_batch @version INT, @split VARCHAR(10), @batch INT AS
BEGIN
  DECLARE @scale FLOAT = (SELECT COALESCE(input_scale, 1) FROM ${schema}.nn_version WHERE version = @version);
  TRUNCATE TABLE #batch;
  INSERT INTO #batch
  SELECT 'input', i, j, value / @scale FROM #staged CROSS APPLY ${schema}.nn_elements(input) WHERE split = @split AND batch = @batch
  UNION ALL
  SELECT 'target', i, 0, target FROM #staged WHERE split = @split AND batch = @batch;
END;
GO

-- The one primitive of training: steps until the epoch, the count or two seconds are up. They change
-- the checkpoint in place, so the caller makes them one transaction.
CREATE PROCEDURE ${schema}.nn_steps @version INT, @most BIGINT AS
BEGIN
  DECLARE @started DATETIME2 = SYSUTCDATETIME(), @taken INT = 0, @seen INT = 0, @total_loss FLOAT = 0;
  DECLARE @optimizer VARCHAR(20), @schedule VARCHAR(20), @lr FLOAT, @weight_decay FLOAT, @seed BIGINT, @shuffle BIT, @step FLOAT;
  DECLARE @batches BIGINT, @position BIGINT, @planned_steps FLOAT, @epoch INT, @batch INT, @size INT, @rate FLOAT, @loss FLOAT, @fault NVARCHAR(2000);
  DECLARE @examples ${schema}.nn_matrices;
  CREATE TABLE #pass (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT);
  CREATE TABLE #order (place INT PRIMARY KEY, batch INT);
  SELECT @optimizer = optimizer, @schedule = schedule, @lr = lr, @weight_decay = weight_decay, @seed = seed, @shuffle = shuffle,
         @step = steps, @position = steps - prior_steps, @batches = (examples + batch - 1) / batch
  FROM ${schema}.nn_version WHERE version = @version;
  SELECT @planned_steps = @batches * epochs, @epoch = prior_epochs + @position / @batches + 1 FROM ${schema}.nn_version WHERE version = @version;
  INSERT INTO #order
  SELECT ROW_NUMBER() OVER (ORDER BY CASE @shuffle WHEN 1 THEN ${random} END, batch) - 1, batch
  FROM #staged WHERE split = 'train' AND i = 0;

  WHILE @taken = 0 OR (@taken < @most AND @position % @batches > 0 AND DATEDIFF(millisecond, @started, SYSUTCDATETIME()) < 2000)
  BEGIN
    SELECT @batch = batch FROM #order WHERE place = @position % @batches;
    EXEC ${schema}.nn_read_batch @version, 'train', @batch;
    DELETE FROM @examples;
    INSERT INTO @examples SELECT name, i, j, value FROM #batch;
    TRUNCATE TABLE #pass;
    INSERT INTO #pass SELECT layer, name, i, j, value FROM ${schema}.nn_backpropagate(@version, 1, @examples);

    SELECT @loss = value, @size = (SELECT COUNT(*) FROM #batch WHERE name = 'target') FROM #pass WHERE name = 'loss';
    IF @loss > ${largest_loss} SET @fault = CONCAT(N'the loss diverged at step ', CAST(@step AS BIGINT) + 1, N'. Try an lr below ', @lr);
    EXEC ${schema}.nn_refuse @fault;
    SET @rate = CASE @schedule
      ${rate}
    END;
    ${update}
    SELECT @taken += 1, @step += 1, @position += 1, @seen += @size, @total_loss += @loss * @size;
  END;

  -- What only decays would underflow in the end.
  UPDATE ${schema}.nn_checkpoint SET velocity = 0, mean = 0 WHERE version = @version AND ABS(velocity + mean) BETWEEN 1e-300 AND 1e-100;
  UPDATE ${schema}.nn_version SET steps = steps + @taken WHERE version = @version;
  INSERT INTO ${schema}.nn_version_epoch (version, epoch, steps, examples, loss, lr, elapsed_ms)
  SELECT @version, @epoch, 0, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_epoch WHERE version = @version AND epoch = @epoch);
  UPDATE ${schema}.nn_version_epoch
  SET steps = steps + @taken, examples = examples + @seen, loss = (loss * examples + @total_loss) / (examples + @seen), lr = @rate,
      elapsed_ms = elapsed_ms + DATEDIFF(millisecond, @started, SYSUTCDATETIME())
  WHERE version = @version AND epoch = @epoch;
END;
GO

-- Scores the latest epoch on the validation split, and reports it.
CREATE PROCEDURE ${schema}.nn_end_epoch @version INT AS
BEGIN
  DECLARE @epoch INT = (SELECT MAX(epoch) FROM ${schema}.nn_version_epoch WHERE version = @version);
  DECLARE @batch INT = 0, @seen FLOAT = 0, @total_loss FLOAT = 0, @right_ones FLOAT = 0, @report NVARCHAR(200);
  DECLARE @examples ${schema}.nn_matrices;
  WHILE EXISTS (SELECT 1 FROM #staged WHERE split = 'validation' AND batch = @batch)
  BEGIN
    EXEC ${schema}.nn_read_batch @version, 'validation', @batch;
    DELETE FROM @examples;
    INSERT INTO @examples SELECT name, i, j, value FROM #batch;
    SELECT @seen += COUNT(*) / 2, @total_loss += SUM(CASE a.name WHEN 'losses' THEN a.value ELSE 0 END),
           @right_ones += SUM(CASE WHEN a.name = 'output' AND a.j = t.value THEN 1 ELSE 0 END)
    FROM (SELECT name, i, j, value, ROW_NUMBER() OVER (PARTITION BY name, i ORDER BY value DESC, j) AS place
          FROM ${schema}.nn_apply(@version, 1, @examples)) AS a
    JOIN #batch AS t ON t.name = 'target' AND t.i = a.i
    WHERE place = 1;
    SET @batch += 1;
  END;
  UPDATE ${schema}.nn_version_epoch SET validation_loss = @total_loss / NULLIF(@seen, 0), validation_accuracy = @right_ones / NULLIF(@seen, 0)
  WHERE version = @version AND epoch = @epoch;
  SELECT @report = CONCAT(N'epoch ', epoch, N'  loss ', CAST(loss AS DECIMAL(12, 4)),
                          N'  validation loss ' + CAST(CAST(validation_loss AS DECIMAL(20, 4)) AS NVARCHAR(30)))
  FROM ${schema}.nn_version_epoch WHERE version = @version AND epoch = @epoch;
  RAISERROR (@report, 0, 1) WITH NOWAIT;
END;
GO
