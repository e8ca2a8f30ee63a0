BEGIN
  DECLARE ${table} TABLE (layer INT, parameter VARCHAR(40) ${binary}, i INT, ${columns}, PRIMARY KEY (layer, parameter, i));
  DELETE FROM ${table};
  INSERT INTO ${table}
  SELECT t.layer, t.parameter, t.i,
    ${sums}
  FROM ${engine/sqlserver/with_gradients.sql}
  WHERE t.version = @version GROUP BY t.layer, t.parameter, t.i;
  ${engine/sqlserver/update.sql}
END;
