CREATE INDEX IF NOT EXISTS nn_version_layer_key ON nn_version_layer (version, layer);
CREATE INDEX IF NOT EXISTS nn_version_label_key ON nn_version_label (version, id);
CREATE INDEX IF NOT EXISTS nn_version_feature_key ON nn_version_feature (version, feature);
CREATE INDEX IF NOT EXISTS nn_version_input_key ON nn_version_input (version, j);
CREATE INDEX IF NOT EXISTS nn_version_histogram_key ON nn_version_histogram (version);
CREATE INDEX IF NOT EXISTS nn_version_score_key ON nn_version_score (version);
CREATE INDEX IF NOT EXISTS nn_version_shape_key ON nn_version_shape (version);
CREATE INDEX IF NOT EXISTS nn_version_user_key ON nn_version_user (version);
CREATE INDEX IF NOT EXISTS nn_version_access_key ON nn_version_access (version, access);
CREATE INDEX IF NOT EXISTS nn_follow_key ON nn_follow (model, after_token);
CREATE INDEX IF NOT EXISTS nn_version_tensor_key ON nn_version_tensor (version, slot, layer, parameter, i);
CREATE INDEX IF NOT EXISTS nn_checkpoint_key ON nn_checkpoint (version, slot, layer, parameter, i);

-- Who is training a model. It is a row, not a session lock, because a pooler changes the session.
CREATE TABLE IF NOT EXISTS nn_lease (
  model VARCHAR PRIMARY KEY,
  trainer UUID NOT NULL,
  renewed_at TIMESTAMPTZ NOT NULL,
  backend INTEGER NOT NULL, -- the server process that renewed it
  temp_bytes BIGINT NOT NULL, -- the database's count at the last checkpoint
  epoch INTEGER,
  batch_order INTEGER[] -- of that epoch
);

-- Most checkpoints stay out of the write-ahead log. They survive a killed client, and a crashed server empties this table.
CREATE UNLOGGED TABLE IF NOT EXISTS nn_recent_checkpoint (version INTEGER PRIMARY KEY);

-- For each version whose latest checkpoint is there, how far it had come when nn_checkpoint was written.
CREATE TABLE IF NOT EXISTS nn_saved_position (
  version INTEGER PRIMARY KEY,
  model VARCHAR NOT NULL,
  saved_at TIMESTAMPTZ NOT NULL,
  steps BIGINT NOT NULL,
  epochs JSONB -- its rows of nn_version_epoch
);
