package sqlgrad.model;

import sqlgrad.sql.UsageException;

/**
 * How text is drawn from a language model.
 *
 * @param temperature 0 always takes the likeliest token
 * @param topK how many of the likeliest tokens may be drawn; 0 for all
 */
public record Sampling(int maxTokens, double temperature, int topK, int samples, long seed) {
  /** One sample of the model's own distribution. */
  public static final Sampling DEFAULT = new Sampling(100, 1, 0, 1, 1);

  public Sampling {
    UsageException.unless(
        maxTokens >= 0 && maxTokens <= 10_000, "--max-tokens must be from 0 to 10000.");
    UsageException.unless(
        temperature >= 0 && temperature <= 1_000, "--temperature must be from 0 to 1000.");
    UsageException.unless(topK >= 0, "--top-k must be 0, for all tokens, or more.");
    UsageException.unless(samples >= 1 && samples <= 10_000, "--samples must be from 1 to 10000.");
  }
}
