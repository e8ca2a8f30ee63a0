-- One training step on PostgreSQL, for the layers ${layers}.
--
-- nn_steps loops over batches. For each, nn_backpropagate calls nn_forward on every layer, then nn_loss,
-- then nn_backward on every layer in reverse; nn_update then moves each tensor at the rate of nn_rate.
-- A matrix is an array of its rows. In the formulas, · is the matrix product and * is elementwise.
--
-- These are the installed routines, less the branches for other kinds of layer, loss, schedule and
-- optimiser. Other models need those, so running this script keeps nothing.
BEGIN;

${steps}

${passes}

ROLLBACK;
