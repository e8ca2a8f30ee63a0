package sqlgrad.model;

import sqlgrad.train.Progress;

/** Hears how a training run is going. Override what you want to hear. */
public interface Listener extends Progress {}
