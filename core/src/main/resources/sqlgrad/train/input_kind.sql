-- Wide is one vector, or hundreds of columns, like the pixels of an image.
SELECT CASE WHEN ${task} = 'language' THEN 'text'
            WHEN ${encoding} = 'vector' OR (SELECT sum(width) FROM ${schema}.nn_version_feature WHERE version = ${version}) > 200 THEN 'wide'
            ELSE 'table' END AS input_kind,
       coalesce(${option_inputs}, (SELECT count(*) FROM ${schema}.nn_version_input WHERE version = ${version})) AS input_width,
       (SELECT max(${schema}.nn_width(pieces)) FROM ${schema}.nn_version_feature WHERE version = ${version}) AS pieces
