IF others - done >= greatest(${width}, ${width} * ${width} / 4 / cardinality(a)) THEN
  tiles := tiles || ARRAY(
    SELECT nn_pack(ARRAY[
             ${cells}])
    FROM (SELECT above,
            ${lines}
          FROM (SELECT t % groups * height AS above, t % groups * others + done + t / groups * ${width} AS k
                FROM (SELECT generate_series(0, (others - done) / ${width} * groups - 1) AS t) AS ts OFFSET 0) AS places
          OFFSET 0) AS b_lines,
         LATERAL (SELECT a[generate_series(above + 1, above + height)] AS x OFFSET 0) AS a_lines);
  done := others - (others - done) % ${width};
END IF;
