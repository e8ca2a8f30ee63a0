WITH drawn AS (SELECT *, nn_random(${seed}, concat('split:', key)) AS nn_draw FROM ${records})
SELECT * EXCEPT (split, nn_draw), if(nn_draw <= (
  SELECT nn_draw FROM nn_numbered((SELECT nn_draw, int(nn_draw * 4096) AS nn_bucket FROM drawn), nn_draw)
  WHERE nn_place = ${held_out} - 1), 'validation', split) AS split
FROM drawn
