SELECT nn_given.*, nn_input
FROM (${rows}) AS nn_given,
  LATERAL (
    SELECT coalesce(
      ${schema}.nn_encode_whole(${vector}, ${width}, (SELECT input_scale FROM ${schema}.nn_version WHERE version = ${version})),
      (SELECT nn_input FROM (
        ${by_ramps}
      ) AS nn_ramped)) AS nn_input
    OFFSET 0) AS nn_whole
