package sqlgrad.model;

/**
 * How text is drawn from a language model.
 *
 * @param temperature 0 always takes the likeliest token
 * @param topK how many of the likeliest tokens may be drawn; 0 for all
 */
public record Sampling(int maxTokens, double temperature, int topK, int samples, long seed) {
  /** One sample of the model's own distribution. */
  public static final Sampling DEFAULT = new Sampling(100, 1, 0, 1, 1);
}
