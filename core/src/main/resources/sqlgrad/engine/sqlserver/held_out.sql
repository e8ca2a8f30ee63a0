DECLARE @examples ${schema}.nn_examples;
INSERT INTO @examples
SELECT ROW_NUMBER() OVER (ORDER BY batch, i) - 1, input, JSON_VALUE(targets, '$[0]') FROM #staged WHERE split = 'validation' AND targets <> '[null]';
