concat('model "', ${model}, '" knows none of the labels in ', ${title}, '. They are such as "', left(unseen, 40), '", and its own such as "',
       (SELECT left(min(label), 40) FROM ${schema}.nn_version_label WHERE version = ${version}), '".')
