SELECT concat('Kept epoch ', ${kept_epoch}, ', which had the lowest validation loss.') AS message WHERE ${kept_epoch} IS NOT NULL
