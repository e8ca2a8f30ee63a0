SELECT inline(nn_sequences(ids, content, ${context}))
FROM (
  SELECT content, nn_fence(nn_ids(labels, content)) AS ids
  FROM ${records}, (SELECT sort_array(collect_list((id, label))).label AS labels FROM ${schema}.nn_version_label WHERE version = ${version})
)
