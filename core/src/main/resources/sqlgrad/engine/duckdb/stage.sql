-- To number the examples would take one thread.
CREATE OR REPLACE TEMP TABLE ${examples} AS
SELECT * REPLACE (input::FLOAT[] AS input), uuid() AS example FROM (
  ${shuffled}
);

-- Apart, since a sort would hold every input in memory twice more.
CREATE OR REPLACE TEMP TABLE ${places} AS
SELECT example, row_number() OVER (ORDER BY ordinal, draw, pos) - 1 AS position,
       if(packed IS NULL, position // ${batch}, ordinal) AS batch
FROM ${examples}
WHERE split = 'train';
