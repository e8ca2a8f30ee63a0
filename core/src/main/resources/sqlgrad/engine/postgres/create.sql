-- Publishes a model that has only its first weights.
CREATE OR REPLACE FUNCTION nn_create(name text, source regclass, options jsonb) RETURNS text
LANGUAGE plpgsql SET client_min_messages = warning AS $$
DECLARE
  lease uuid := nn_claim(coalesce(name, ''));
BEGIN
  PERFORM nn_finish(nn_prepare(name, options || jsonb_build_object('create', TRUE, 'source', source), nn_qualified(source), NULL), name);
  DELETE FROM nn_lease WHERE trainer = lease;
  RETURN name;
END $$;

-- The last size is the number of classes. They are labelled from 0 until training sees other labels. A last size of 1 makes a regressor.
CREATE OR REPLACE FUNCTION nn_create_model(
  name text, input_dim integer, layer_sizes integer[], lr float8 DEFAULT NULL, seed bigint DEFAULT 1,
  optimizer text DEFAULT 'momentum', schedule text DEFAULT 'warm', batch integer DEFAULT 64,
  activation text DEFAULT 'relu', weight_decay float8 DEFAULT 0
) RETURNS text LANGUAGE plpgsql ${pinned} AS $$
BEGIN
  RETURN nn_create(name, NULL, jsonb_build_object(
    'inputs', coalesce(input_dim, 0), 'classes', coalesce(layer_sizes[array_upper(layer_sizes, 1)], 0),
    'hidden', layer_sizes[:array_upper(layer_sizes, 1) - 1], 'lr', lr, 'seed', seed, 'optimizer', optimizer,
    'schedule', schedule, 'batch', batch, 'activation', activation, 'weight_decay', weight_decay));
END $$;

CREATE OR REPLACE FUNCTION nn_create_language_model(
  name text, source regclass, text_column text, context integer DEFAULT NULL, embedding integer DEFAULT NULL,
  hidden integer[] DEFAULT NULL, min_count integer DEFAULT NULL, tokenizer text DEFAULT 'sql',
  keep_literals boolean DEFAULT FALSE, lr float8 DEFAULT NULL, seed bigint DEFAULT 1, optimizer text DEFAULT 'adam',
  schedule text DEFAULT 'warm', batch integer DEFAULT NULL, activation text DEFAULT 'relu', weight_decay float8 DEFAULT 0,
  arch text DEFAULT 'window', layers integer DEFAULT NULL, heads integer DEFAULT NULL
) RETURNS text LANGUAGE plpgsql ${pinned} AS $$
BEGIN
  RETURN nn_create(name, source, jsonb_build_object(
    'text', text_column, 'context', context, 'embedding', embedding, 'hidden', hidden, 
    'min_count', coalesce(min_count, CASE WHEN lower(tokenizer) <> 'word' THEN 1 END),
    'tokenizer', tokenizer, 'keep_literals', keep_literals, 'lr', lr, 'seed', seed, 'optimizer', optimizer, 'schedule', schedule,
    'batch', coalesce(batch, CASE arch WHEN 'window' THEN 64 END), 'activation', activation, 'weight_decay', weight_decay,
    'arch', arch, 'layers', layers, 'heads', heads, 'validation', 0));
END $$;
