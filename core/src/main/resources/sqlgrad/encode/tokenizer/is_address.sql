(${chunk} LIKE '%_@_%' OR ${chunk} LIKE '%://%' OR ${chunk} LIKE '%www._%')
