-- A macro's argument is pasted into its body, where the body's own columns would capture the
-- caller's. So each table macro first selects its arguments under names that begin with nn_.
CREATE OR REPLACE MACRO ${schema}.nn_published(name, wanted_task) AS TABLE
  WITH nn_asked AS (SELECT name::VARCHAR AS nn_name, wanted_task::VARCHAR AS nn_task)
  SELECT v.*
  FROM ${schema}.nn_version AS v
  WHERE v.version = (
    SELECT CASE WHEN n.version IS NULL
                THEN error(format(if(n.model IS NULL, 'there is no model "{}"',
                                     'model "{}" has not finished training. If it was interrupted, use sqlgrad train --resume'), coalesce(nn_name, 'NULL')))
                WHEN nn_task = 'classify' AND t.task = 'anomaly' THEN error(format('model "{}" has no classes; use nn_anomaly_row', nn_name))
                WHEN nn_task = 'anomaly' AND t.task <> 'anomaly' THEN error(format('model "{}" was not trained with --task anomaly', nn_name))
                WHEN nn_task = 'interval' AND t.band_starts IS NULL THEN error(format('model "{}" was not trained with --interval', nn_name))
                WHEN nn_task = 'classify' AND t.task = 'regress'
                THEN error(format('model "{}" is a regressor; use nn_predict_row', nn_name))
                WHEN (t.task = 'language') <> (nn_task = 'language')
                THEN error(format('model "{}" is {}a language model', nn_name, if(nn_task = 'language', 'not ', '')))
                WHEN nn_task = 'embed' AND NOT EXISTS (FROM ${schema}.nn_version_layer AS l WHERE l.version = n.version AND layer = 2)
                THEN error(format('model "{}" has no hidden layer', nn_name))
                ELSE n.version END
    FROM nn_asked
    LEFT JOIN ${schema}.nn_name AS n ON n.model COLLATE "C" = nn_name COLLATE "C"
    LEFT JOIN ${schema}.nn_version AS t ON t.version = n.version);
