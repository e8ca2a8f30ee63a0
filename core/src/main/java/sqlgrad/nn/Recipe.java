package sqlgrad.nn;

/**
 * How a network is trained, with nothing left to a default.
 *
 * @param tokenBoost how many times the rate a language model's first and last layers move at
 * @param negatives about how many tokens a step's softmax has beside its targets, or 0 for all
 * @param shares the workers among which a batch is divided
 */
public record Recipe(
    Optimizer optimizer,
    double rate,
    double tokenBoost,
    RateSchedule schedule,
    double weightDecay,
    int batch,
    int negatives,
    int shares,
    long seed,
    boolean shuffle) {}
