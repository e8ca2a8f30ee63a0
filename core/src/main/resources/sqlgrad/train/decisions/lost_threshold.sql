SELECT concat('The model that this one replaces had --threshold ', value, ', and this one has none.') AS message
FROM ${schema}.nn_version_option WHERE version = ${store/published.sql} AND name = 'threshold' AND ${option_threshold} IS NULL
