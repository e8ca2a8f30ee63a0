package sqlgrad.model.option;

/** What a model does. */
public enum Task {
  CLASSIFY,
  REGRESS,
  LANGUAGE,
  /** Scores how odd a row is, having learnt from no target. */
  ANOMALY
}
