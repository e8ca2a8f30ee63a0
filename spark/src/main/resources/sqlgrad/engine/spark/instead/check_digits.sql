SELECT id, id % 10 + ${lowest} AS label,
       transform(sequence(1, 784), j -> int(greatest(0, floor (1280 * nn_random(0, 'pixel:' || id || ':' || j)) - 1024))) AS pixels
FROM range(1, ${rows} + 1)
