-- It is quicker to see that a vector lies within a bound than to find its largest element.
SELECT feature, max(magnitude) AS bound
FROM (SELECT feature, ${schema}.nn_magnitude(content, 0) AS magnitude FROM ${first_training_vectors} AS sample) AS magnitudes
WHERE magnitude <= 1e300 GROUP BY feature
