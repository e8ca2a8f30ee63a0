-- The one primitive of training: steps on the caller's #staged until the epoch, the count or the time
-- is up. They change the checkpoint in place, so the caller makes them one transaction.
CREATE PROCEDURE ${schema}.nn_steps @version INT, @most BIGINT, @millis INT, @mean_loss FLOAT OUTPUT, @diverged_at BIGINT OUTPUT AS
BEGIN
  DECLARE @started DATETIME2 = SYSUTCDATETIME(), @taken INT = 0, @seen INT = 0, @total_loss FLOAT = 0;
  DECLARE @kind VARCHAR(40), @optimizer VARCHAR(20), @schedule VARCHAR(20), @lr FLOAT, @weight_decay FLOAT, @seed BIGINT, @shuffle BIT, @step FLOAT;
  DECLARE @batches BIGINT, @position BIGINT, @planned_steps FLOAT, @epoch INT, @batch INT, @size INT, @rate FLOAT, @loss FLOAT;
  DECLARE @examples ${schema}.nn_matrices;
  -- With the checkpoint's key, so that no plan for joining the two is slow. It has the loss too.
  CREATE TABLE #gradients (layer INT, parameter VARCHAR(40) ${binary}, i INT, j INT, value FLOAT, PRIMARY KEY (layer, parameter, i, j));
  CREATE TABLE #order (place INT PRIMARY KEY, batch INT);
  SELECT @kind = loss, @optimizer = optimizer, @schedule = schedule, @lr = lr, @weight_decay = weight_decay, @seed = seed, @shuffle = shuffle,
         @step = steps, @position = steps - prior_steps, @batches = batches
  FROM ${schema}.nn_version AS v JOIN ${schema}.nn_version_recipe AS r ON r.version = v.version WHERE v.version = @version;
  SELECT @planned_steps = @batches * epochs, @epoch = prior_epochs + @position / @batches + 1 FROM ${schema}.nn_version WHERE version = @version;
  INSERT INTO #order
  SELECT ROW_NUMBER() OVER (ORDER BY CASE @shuffle WHEN 1 THEN draw END, batch) - 1, batch
  FROM #staged CROSS APPLY ${schema}.nn_draw(@seed, CONCAT('order:', @epoch, ':', batch)) WHERE split = 'train' AND i = 0;

  WHILE @taken = 0 OR (@taken < @most AND @position % @batches > 0 AND DATEDIFF(millisecond, @started, SYSUTCDATETIME()) < @millis)
  BEGIN
    SELECT @batch = batch FROM #order WHERE place = @position % @batches;
    DELETE FROM @examples;
    INSERT INTO @examples
    SELECT 'input', i, j, value FROM #staged CROSS APPLY ${schema}.nn_cells(input) WHERE split = 'train' AND batch = @batch
    UNION ALL
    SELECT 'target', i, j, value FROM #staged CROSS APPLY ${schema}.nn_cells(targets) WHERE split = 'train' AND batch = @batch;
    TRUNCATE TABLE #gradients;
    INSERT INTO #gradients
    SELECT layer, REPLACE(name, '_grad', ''), i, j, value FROM ${schema}.nn_backpropagate(@version, 2, @kind, @examples)
    WHERE name = 'loss' OR (name LIKE '%grad' AND name <> 'input_grad');

    SELECT @loss = value, @size = (SELECT MAX(i) + 1 FROM @examples) FROM #gradients WHERE parameter = 'loss';
    IF @loss > ${largest_loss} BREAK;
    SET @rate = CASE @schedule
      ${rate}
    END;
    ${update}
    SELECT @taken += 1, @step += 1, @position += 1, @seen += @size, @total_loss += @loss * @size;
  END;
  IF @loss > ${largest_loss} OR EXISTS (SELECT 1 FROM ${schema}.nn_checkpoint WHERE version = @version AND ABS(value) > 1e18)
  BEGIN
    SET @diverged_at = @step + CASE WHEN @loss > ${largest_loss} THEN 1 ELSE 0 END;
    RETURN;
  END;

  -- What only decays would underflow in the end.
  UPDATE ${schema}.nn_checkpoint SET velocity = 0, mean = 0 WHERE version = @version AND ABS(velocity + mean) BETWEEN 1e-300 AND 1e-100;
  UPDATE ${schema}.nn_checkpoint SET row_variance = 0 WHERE version = @version AND row_variance BETWEEN 1e-300 AND 1e-100;
  UPDATE ${schema}.nn_version SET steps = steps + @taken WHERE version = @version;
  INSERT INTO ${schema}.nn_version_epoch (version, epoch, steps, examples, loss, lr, elapsed_ms)
  SELECT @version, @epoch, 0, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_epoch WHERE version = @version AND epoch = @epoch);
  UPDATE ${schema}.nn_version_epoch
  SET steps = steps + @taken, examples = examples + @seen, loss = (loss * examples + @total_loss) / (examples + @seen), lr = @rate,
      elapsed_ms = elapsed_ms + DATEDIFF(millisecond, @started, SYSUTCDATETIME())
  WHERE version = @version AND epoch = @epoch;
  SET @mean_loss = @total_loss / @seen;
  INSERT INTO ${schema}.nn_version_loss (version, step, loss) SELECT version, steps, @mean_loss FROM ${schema}.nn_version WHERE version = @version;
END;
GO
