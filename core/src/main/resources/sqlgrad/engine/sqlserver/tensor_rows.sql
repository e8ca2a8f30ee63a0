-- The published tensors as other engines store them: an array for each row of each slot.
CREATE VIEW ${schema}.nn_tensor_row AS
SELECT r.version, layer, parameter, slot, i, ${schema}.nn_array((
         SELECT ',' + ${schema}.nn_numeral(x) AS c
         FROM ${schema}.nn_version_tensor AS t
         CROSS APPLY (VALUES
           ${by_slot}
         ) AS cells (of_optimizer, of_slot, x)
         WHERE t.version = r.version AND t.layer = r.layer AND t.parameter = r.parameter AND t.i = r.i
           AND of_optimizer ${binary} = r.optimizer AND of_slot ${binary} = r.slot AND (j = 0 OR LEFT(r.slot, 4) <> 'row_')
         ORDER BY j FOR XML PATH(''))) AS elements
FROM (
  SELECT t.version, layer, parameter, i, o.value AS optimizer, CAST(slot AS VARCHAR(40)) ${binary} AS slot
  FROM ${schema}.nn_version_tensor AS t
  JOIN ${schema}.nn_version_option AS o ON o.version = t.version AND o.name = 'optimizer'
  CROSS APPLY (VALUES
    ${by_slot}
  ) AS slots (of_optimizer, slot, x)
  WHERE j = 0 AND of_optimizer ${binary} = o.value
) AS r;
GO
