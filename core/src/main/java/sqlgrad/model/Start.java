package sqlgrad.model;

import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Network;

/** What a run starts from: nothing, or a stored version. {@link Preparation} asks in this order. */
interface Start {
  Encoding encoding(Source source);

  /** The encoding with its labels and its statistics. */
  Encoding.Fitted fitted(Encoding encoding, Source source, Records records);

  /** Stores the version to train, given its number of training examples. */
  Version version(Encoding.Fitted fitted, long examples);

  /** Refuses a batch whose values would not fit, before any is made. */
  static void requireRoom(Engine engine, Network network, int batch) {
    Limit.batch(engine).check(batch, "--batch");
    long atOnce = engine.isDistributed() ? Math.min(batch, Trainer.BLOCK) : batch;
    Limit.ACTIVATIONS.check(atOnce * network.widest(), "--batch " + batch);
  }
}
