CREATE OR REPLACE FUNCTION nn_predict(model text, input ${type}) RETURNS TABLE (label text, probability real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 ${pinned}
AS 'SELECT * FROM nn_predict(model, input::real[]::float8[])';

CREATE OR REPLACE FUNCTION nn_trace(model text, input ${type}, label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_trace(model, input::real[]::float8[], label)';

CREATE OR REPLACE FUNCTION nn_embed(model text, input ${type}) RETURNS real[]
LANGUAGE sql STABLE PARALLEL SAFE ${pinned} AS 'SELECT nn_embed(model, input::real[]::float8[])';
