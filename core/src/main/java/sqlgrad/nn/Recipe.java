package sqlgrad.nn;

/** How a network is trained, with nothing left to a default. */
public record Recipe(
    Optimizer optimizer,
    double rate,
    RateSchedule schedule,
    double weightDecay,
    int batch,
    long seed,
    boolean shuffle) {}
