nn_net.target_center + nn_net.target_scale * ${schema}.nn_bound(-1, nn_outputs, nn_net.loss, nn_net.band_starts, nn_net.low_factors) AS nn_low,
nn_net.target_center + nn_net.target_scale * ${schema}.nn_bound(1, nn_outputs, nn_net.loss, nn_net.band_starts, nn_net.high_factors) AS nn_high
