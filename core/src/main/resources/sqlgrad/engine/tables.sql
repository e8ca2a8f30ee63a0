-- Training fills a version. A model's name points to the version that answers for it, and one that
-- it does not point to is unfinished.
CREATE TABLE IF NOT EXISTS ${schema}.nn_name (
  model VARCHAR PRIMARY KEY,
  version INTEGER, -- NULL until its first version is published
  previous INTEGER -- the version before, for a rollback
);

CREATE SEQUENCE IF NOT EXISTS ${schema}.nn_version_id;

CREATE TABLE IF NOT EXISTS ${schema}.nn_version (
  version INTEGER PRIMARY KEY,
  model VARCHAR NOT NULL,
  origin INTEGER NOT NULL, -- the version with which its layers and its encoding began
  created_at TIMESTAMPTZ NOT NULL DEFAULT current_timestamp,
  -- How a row becomes an example.
  task VARCHAR NOT NULL,
  input_column VARCHAR, -- of text or of one vector; NULL for a model of several features
  input_scale DOUBLE PRECISION,
  target_column VARCHAR,
  target_type VARCHAR, -- of a prediction
  target_center DOUBLE PRECISION, -- a regressor learns (target - center) / scale
  target_scale DOUBLE PRECISION,
  positive VARCHAR,
  tokenizer VARCHAR,
  min_count INTEGER,
  audit_threshold DOUBLE PRECISION,
  -- How it is trained.
  loss VARCHAR NOT NULL,
  optimizer VARCHAR NOT NULL,
  lr DOUBLE PRECISION NOT NULL,
  schedule VARCHAR NOT NULL,
  weight_decay DOUBLE PRECISION NOT NULL,
  batch INTEGER NOT NULL,
  epochs INTEGER NOT NULL,
  seed BIGINT NOT NULL,
  shuffle BOOLEAN NOT NULL,
  source VARCHAR,
  test_source VARCHAR,
  validation DOUBLE PRECISION, -- NULL for the default share
  split_by VARCHAR,
  step_limit BIGINT,
  only_if_better BOOLEAN,
  examples BIGINT NOT NULL,
  -- The position of its checkpoint, and the step and epoch at which its schedule began.
  steps BIGINT NOT NULL DEFAULT 0,
  prior_steps BIGINT NOT NULL DEFAULT 0,
  prior_epochs INTEGER NOT NULL DEFAULT 0,
  kept_epoch INTEGER -- whose weights it has, if not the last one's
);

CREATE TABLE IF NOT EXISTS ${schema}.nn_version_layer (
  version INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  kind VARCHAR NOT NULL,
  inputs INTEGER NOT NULL,
  units INTEGER NOT NULL,
  tokens INTEGER,
  heads INTEGER,
  head_width INTEGER,
  hidden INTEGER
);

-- What each output stands for: a class, or a token.
CREATE TABLE IF NOT EXISTS ${schema}.nn_version_label (
  version INTEGER NOT NULL,
  id INTEGER NOT NULL,
  label VARCHAR NOT NULL,
  freq BIGINT NOT NULL
);

-- A digest of the tokens of each text that a language model was given.
CREATE TABLE IF NOT EXISTS ${schema}.nn_version_shape (
  version INTEGER NOT NULL,
  shape VARCHAR NOT NULL
);

-- Texts that calibrate the audit when their version is published, and are then deleted.
CREATE TABLE IF NOT EXISTS ${schema}.nn_held_out (
  version INTEGER NOT NULL,
  shape VARCHAR NOT NULL,
  tokens VARCHAR[] NOT NULL
);

-- Shapes that an audit never marks.
CREATE TABLE IF NOT EXISTS ${schema}.nn_accepted (
  model VARCHAR NOT NULL,
  shape VARCHAR NOT NULL,
  text VARCHAR NOT NULL,
  PRIMARY KEY (model, shape)
);

-- Where a token has rows here, generation follows it only with those tokens.
CREATE TABLE IF NOT EXISTS ${schema}.nn_follow (
  model VARCHAR NOT NULL,
  after_token VARCHAR NOT NULL,
  token VARCHAR NOT NULL
);

-- What became of each column. A row's features are first read as one array of raw numbers, where
-- this feature has `width` places from `first` on, and a category is its position in `categories`.
CREATE TABLE IF NOT EXISTS ${schema}.nn_version_feature (
  version INTEGER NOT NULL,
  feature INTEGER NOT NULL,
  column_name VARCHAR NOT NULL,
  kind VARCHAR NOT NULL,
  reason VARCHAR NOT NULL,
  first INTEGER NOT NULL,
  width INTEGER NOT NULL,
  categories VARCHAR[]
);

-- Input j of the network goes from `low` to `high` as its raw number goes from `start` to `stop`.
-- If those are equal, it is `high` only at that number. It is `blank` where the number is missing.
CREATE TABLE IF NOT EXISTS ${schema}.nn_version_input (
  version INTEGER NOT NULL,
  j INTEGER NOT NULL,
  feature INTEGER NOT NULL,
  raw INTEGER NOT NULL,
  start DOUBLE PRECISION NOT NULL,
  stop DOUBLE PRECISION NOT NULL,
  low DOUBLE PRECISION NOT NULL,
  high DOUBLE PRECISION NOT NULL,
  blank DOUBLE PRECISION NOT NULL,
  typical DOUBLE PRECISION NOT NULL -- its mean in training, from which explanations start
);

-- Row i of a tensor. The slot is 'value' for the weights; the other slots are the optimiser's.
CREATE TABLE IF NOT EXISTS ${schema}.nn_version_tensor (
  version INTEGER NOT NULL,
  layer INTEGER NOT NULL,
  parameter VARCHAR NOT NULL,
  slot VARCHAR NOT NULL,
  i INTEGER NOT NULL,
  elements REAL[] NOT NULL
);

-- The same for a version in training. It is rewritten every few seconds, so it is kept apart from
-- the rows that inference reads.
CREATE TABLE IF NOT EXISTS ${schema}.nn_checkpoint AS
SELECT * FROM ${schema}.nn_version_tensor WHERE FALSE;

CREATE TABLE IF NOT EXISTS ${schema}.nn_version_epoch (
  version INTEGER NOT NULL,
  epoch INTEGER NOT NULL,
  steps BIGINT NOT NULL,
  examples BIGINT NOT NULL,
  loss DOUBLE PRECISION NOT NULL,
  lr DOUBLE PRECISION NOT NULL,
  elapsed_ms DOUBLE PRECISION NOT NULL,
  validation_loss DOUBLE PRECISION,
  validation_accuracy DOUBLE PRECISION,
  test_loss DOUBLE PRECISION,
  test_accuracy DOUBLE PRECISION,
  -- What its steps put through the database, where the engine counts that.
  table_rows BIGINT,
  buffer_hits BIGINT,
  buffer_reads BIGINT,
  temp_bytes BIGINT,
  PRIMARY KEY (version, epoch)
);

CREATE TABLE IF NOT EXISTS ${schema}.nn_format (
  format INTEGER NOT NULL,
  routines VARCHAR NOT NULL -- a digest of the views and functions that are installed
);
