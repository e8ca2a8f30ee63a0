CREATE OR REPLACE FUNCTION nn_require(holds boolean, complaint text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF holds IS NOT TRUE THEN
    RAISE '%', complaint;
  END IF;
END $$;

CREATE OR REPLACE FUNCTION nn_within(limited text, amount numeric, asker text) RETURNS void LANGUAGE sql AS $$
  SELECT nn_require(amount >= 1, asker || ' must be 1 or more');
  SELECT nn_require(amount <= most, format('%s calls for %s %s, and the limit is %s', asker, amount, things, most))
  FROM (VALUES
    ${limits}
  ) AS limits (name, things, most)
  WHERE name = limited
$$;

CREATE OR REPLACE FUNCTION nn_check_recipe(v nn_version) RETURNS void LANGUAGE sql AS $$
  SELECT nn_require(nn_slots(v.optimizer) IS NOT NULL, 'optimizer must be sgd, momentum or adam'),
         nn_require(nn_rate(v.schedule, 1, 0, 1) IS NOT NULL, 'schedule must be constant, linear or warm'),
         nn_require(v.lr > 0 AND v.lr <= 1e30, 'lr must be a number above 0'),
         nn_require(v.weight_decay BETWEEN 0 AND 1e30, 'weight_decay must be 0 or more'),
         nn_require(v.seed IS NOT NULL AND v.shuffle IS NOT NULL, 'seed and shuffle cannot be NULL'),
         nn_within('batch', v.batch, 'batch')
$$;

CREATE OR REPLACE FUNCTION nn_require_room(v nn_version) RETURNS void LANGUAGE sql AS $$
  SELECT nn_within('parameters', sum(height::bigint * width), format('model "%s"', v.model))
  FROM nn_version_parameter WHERE version = v.version;
  SELECT nn_within('activations', v.batch::numeric * max(greatest(l.inputs, l.units, l.hidden, l.heads * bottom.inputs))
                                  * max(CASE WHEN nn_takes_sequences(bottom) THEN bottom.inputs ELSE 1 END), 'batch')
  FROM unnest(nn_layers(v.version)) AS l, unnest((nn_layers(v.version))[:1]) AS bottom
$$;

-- The row of a version that has not been trained.
CREATE OR REPLACE FUNCTION nn_new_version(
  name text, task text, optimizer text, lr float8, schedule text, weight_decay float8, batch integer, seed bigint
) RETURNS nn_version LANGUAGE plpgsql AS $$
DECLARE
  v nn_version;
BEGIN
  PERFORM nn_require(btrim(name) <> '', 'a model needs a name'),
          nn_require(NOT EXISTS (SELECT FROM nn_name WHERE model = name),
                     format('model "%s" already exists. Choose another name, or use nn_drop_model', name));
  SELECT nextval('nn_version_id'), name, now(), task, 'cross_entropy', optimizer,
         coalesce(lr, CASE optimizer WHEN 'sgd' THEN 0.2 WHEN 'momentum' THEN 0.1 ELSE 0.005 END),
         schedule, weight_decay, batch, 0, seed, TRUE, 0, 0, 0, 0
  INTO v.version, v.model, v.created_at, v.task, v.loss, v.optimizer, v.lr,
       v.schedule, v.weight_decay, v.batch, v.epochs, v.seed, v.shuffle, v.examples, v.steps, v.prior_steps, v.prior_epochs;
  v.origin := v.version;
  PERFORM nn_check_recipe(v);
  RETURN v;
END $$;

CREATE OR REPLACE FUNCTION nn_sweep(name text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
BEGIN
  ${sweep}
END $$;

CREATE OR REPLACE FUNCTION nn_publish(v nn_version) RETURNS void LANGUAGE plpgsql ${pinned} SET jit = off AS $$
BEGIN
  ${publish}
  PERFORM nn_sweep(v.model);
  ${calibrate}
END $$;

-- Puts dense layers on a version, gives it its first weights and publishes it.
CREATE OR REPLACE FUNCTION nn_complete(v nn_version, input_width integer, sizes integer[], activation text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  hidden_kind text := CASE activation WHEN 'none' THEN 'dense' ELSE 'dense_' || activation END;
  below integer := (SELECT coalesce(max(layer), 0) FROM nn_version_layer WHERE version = v.version);
  lease uuid := nn_claim(v.model);
BEGIN
  PERFORM nn_require(nn_parameter_names(hidden_kind) IS NOT NULL, 'activation must be relu, tanh, sigmoid or none'),
          nn_within('layers', greatest(1, cardinality(sizes) - 1), 'the list of sizes');
  PERFORM nn_within('width', size, 'a layer''s size') FROM unnest(sizes) AS size;
  INSERT INTO nn_version VALUES (v.*);
  INSERT INTO nn_version_layer (version, layer, kind, inputs, units)
  SELECT v.version, below + k, CASE WHEN k < cardinality(sizes) THEN hidden_kind ELSE 'dense' END,
         lag(size, 1, input_width) OVER (ORDER BY k), size
  FROM unnest(sizes) WITH ORDINALITY AS layers (size, k);
  PERFORM nn_require_room(v);
  INSERT INTO nn_name (model) VALUES (v.model) ON CONFLICT DO NOTHING;

  ${initialise}

  PERFORM nn_publish(v);
  DELETE FROM nn_lease WHERE trainer = lease;
END $$;

-- The last size is the number of classes. They are labelled from 0 until training sees other labels.
CREATE OR REPLACE FUNCTION nn_create_model(
  name text, input_dim integer, layer_sizes integer[], lr float8 DEFAULT NULL, seed bigint DEFAULT 1,
  optimizer text DEFAULT 'momentum', schedule text DEFAULT 'warm', batch integer DEFAULT 64,
  activation text DEFAULT 'relu', weight_decay float8 DEFAULT 0
) RETURNS text LANGUAGE plpgsql ${pinned} SET jit = off AS $$
DECLARE
  v nn_version := nn_new_version(name, 'classify', optimizer, lr, schedule, weight_decay, batch, seed);
  classes integer := layer_sizes[array_upper(layer_sizes, 1)];
BEGIN
  PERFORM nn_require(classes >= 2, 'the last of layer_sizes is the number of classes, and must be 2 or more'),
          nn_within('width', input_dim, 'input_dim'),
          nn_within('classes', classes, 'the last of layer_sizes');
  v.input_scale := 1;
  INSERT INTO nn_version_label SELECT v.version, id, id, 0 FROM generate_series(0, classes - 1) AS id;
  PERFORM nn_complete(v, input_dim, layer_sizes, activation);
  RETURN name;
END $$;

CREATE OR REPLACE FUNCTION nn_add_blocks(v nn_version, width integer, blocks integer, heads integer, hidden integer[], activation text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM nn_within('blocks', blocks, 'layers'),
          nn_require(heads >= 1 AND width % greatest(heads, 1) = 0, 'heads must divide embedding'),
          nn_require(cardinality(hidden) = 1 AND activation = 'relu', 'a transformer takes one size for hidden, and its activation is relu'),
          nn_within('width', hidden[1], 'hidden');
  INSERT INTO nn_version_layer
  SELECT v.version, k, 'transformer_block', width, width, NULL::integer, heads, width / heads, hidden[1] FROM generate_series(1, blocks) AS k
  UNION ALL SELECT v.version, blocks + 1, 'layer_norm', width, width, NULL, NULL, NULL, NULL;
END $$;

-- Sizes that are left out get the defaults of the architecture.
CREATE OR REPLACE FUNCTION nn_create_language_model(
  name text, source regclass, text_column text, context integer DEFAULT NULL, embedding integer DEFAULT NULL,
  hidden integer[] DEFAULT NULL, min_count integer DEFAULT 1, tokenizer text DEFAULT 'sql', keep_literals boolean DEFAULT FALSE,
  lr float8 DEFAULT NULL, seed bigint DEFAULT 1, optimizer text DEFAULT 'adam', schedule text DEFAULT 'warm',
  batch integer DEFAULT NULL, activation text DEFAULT 'relu', weight_decay float8 DEFAULT 0,
  arch text DEFAULT 'window', layers integer DEFAULT NULL, heads integer DEFAULT NULL
) RETURNS text LANGUAGE plpgsql ${pinned} SET jit = off AS $$
DECLARE
  transformer boolean := arch = 'transformer';
  v nn_version := nn_new_version(name, 'language', optimizer, lr, schedule, weight_decay,
                                 coalesce(batch, CASE WHEN transformer THEN 16 ELSE 64 END), seed);
  records text;
  tokens integer;
BEGIN
  PERFORM nn_require(arch IN ('window', 'transformer'), 'arch must be window or transformer');
  context := coalesce(context, CASE WHEN transformer THEN 64 ELSE 8 END);
  embedding := coalesce(embedding, CASE WHEN transformer THEN 64 ELSE 32 END);
  PERFORM nn_within('context', context, 'context'),
          nn_within('width', embedding, 'embedding'),
          nn_require(tokenizer IN ('sql', 'word', 'char'), 'tokenizer must be sql, word or char'),
          nn_require(min_count >= 1, 'min_count must be 1 or more');
  IF transformer THEN
    v.loss := 'padded_cross_entropy';
    v.lr := CASE WHEN lr IS NULL AND optimizer = 'adam' THEN least(0.01, round(0.64 / embedding, 4)) ELSE v.lr END;
    PERFORM nn_add_blocks(v, embedding, coalesce(layers, 2), coalesce(heads, CASE embedding % 4 WHEN 0 THEN 4 ELSE 1 END),
                          coalesce(hidden, ARRAY[4 * embedding]), activation);
  ELSE
    PERFORM nn_within('width', context::bigint * embedding, 'context times embedding'),
            nn_require(layers IS NULL AND heads IS NULL, 'layers and heads are for a transformer');
  END IF;
  v.min_count := min_count;
  v.input_column := (nn_column(source, text_column)).attname;
  v.tokenizer := CASE WHEN tokenizer = 'sql' AND keep_literals THEN 'sql_literals' ELSE tokenizer END;
  records := nn_copy_records(v, source, 'train');
  EXECUTE format($sql$
    ${count_tokens}
  $sql$, records) USING v.version, min_count;
  EXECUTE format('DROP TABLE %s', records);
  tokens := cardinality(nn_labels(v.version));
  PERFORM nn_within('vocabulary', tokens, 'min_count ' || min_count);
  INSERT INTO nn_version_layer (version, layer, kind, inputs, units, tokens)
  VALUES (v.version, 0, CASE WHEN transformer THEN 'sequence_embedding' ELSE 'embedding' END, context, embedding, tokens);
  IF transformer THEN
    PERFORM nn_complete(v, embedding, ARRAY[tokens], activation);
  ELSE
    PERFORM nn_complete(v, context * embedding, coalesce(hidden, '{128}') || tokens, activation);
  END IF;
  RETURN name;
END $$;

CREATE OR REPLACE FUNCTION nn_drop_model(model text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
#variable_conflict use_column
DECLARE
  name text := model;
  lease uuid;
BEGIN
  PERFORM nn_require(EXISTS (SELECT FROM nn_name WHERE model = name), format('there is no model "%s"', name));
  lease := nn_claim(name);
  ${drop}
  PERFORM nn_sweep(name), nn_release(lease);
END $$;
