DECLARE @examples ${schema}.nn_examples;
INSERT INTO @examples
SELECT row_number() OVER () - 1, input, JSON_VALUE(targets, '$[0]') FROM (
  ${examples}
) AS examples
WHERE targets <> '[null]';
SELECT * INTO ${scores} FROM ${schema}.nn_scores(${version}, ${in_training}, ${positive}, @examples);
