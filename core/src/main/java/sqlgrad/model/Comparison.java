package sqlgrad.model;

/**
 * One line of {@code check}.
 *
 * @param subject {@code gradient} for the reference against finite differences, or else the
 *     optimiser with which the database was compared with the reference
 * @param difference the largest over all values compared
 */
public record Comparison(String network, String subject, double difference, double tolerance) {
  public boolean passed() {
    return difference <= tolerance;
  }
}
