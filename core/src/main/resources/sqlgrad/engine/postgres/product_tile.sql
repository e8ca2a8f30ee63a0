WHILE cardinality(b) - done >= ${width} LOOP
  so_far := ARRAY(
    SELECT CASE WHEN earlier IS NULL THEN tile ELSE nn_join(earlier, tile) END
    FROM (SELECT earlier, nn_pack(ARRAY[
            ${cells}]) AS tile
          FROM (SELECT
                  ${lines}
                OFFSET 0) AS b_lines,
               LATERAL (SELECT b1 IS NULL, unnest(a) AS x, unnest(so_far) AS earlier OFFSET 0) AS a_lines
          OFFSET 0) AS tiles);
  done := done + ${width};
END LOOP;
