-- Moves a version's position on, and adds the steps to their epoch.
UPDATE ${schema}.nn_version SET steps = steps + ${steps} WHERE version = ${version};
${train/record_loss.sql}

INSERT INTO ${schema}.nn_version_epoch AS e (version, epoch, steps, examples, loss, lr, elapsed_ms)
VALUES (${version}, ${epoch}, ${steps}, ${examples}, ${loss}, ${lr}, ${elapsed_ms})
ON CONFLICT (version, epoch) DO UPDATE
SET steps = e.steps + excluded.steps,
    examples = e.examples + excluded.examples,
    loss = (e.loss * e.examples + excluded.loss * excluded.examples) / (e.examples + excluded.examples),
    lr = excluded.lr,
    elapsed_ms = e.elapsed_ms + excluded.elapsed_ms;
