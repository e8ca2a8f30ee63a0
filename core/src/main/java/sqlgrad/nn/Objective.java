package sqlgrad.nn;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.graph.Autodiff;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;

/**
 * What a network's outputs mean and how they are judged. Each example has a row of outputs and one
 * target: a class id or a value. Engines generate their code for every constant, which is stored
 * under its name in lower case.
 */
public enum Objective {
  /** The cross-entropy of a softmax, in nats. */
  CROSS_ENTROPY {
    @Override
    Matrix losses(Matrix logits, Matrix target) {
      Matrix shifted = shift(logits);
      Matrix sum = shifted.exp().named("exp_logits").rowSum().named("sum_exp");
      return sum.log().minus(shifted.pick(target));
    }

    @Override
    Matrix prediction(Matrix logits) {
      Matrix exp = shift(logits).exp().named("exp_logits");
      return exp.divide(exp.rowSum().named("sum_exp"));
    }

    /** The log-probability of the predicted class. */
    @Override
    Matrix explained(Matrix logits, Matrix best) {
      return losses(logits, best).negate();
    }
  },

  /** Cross-entropy in which a target of -1 is padding and does not count. */
  PADDED_CROSS_ENTROPY {
    @Override
    Matrix losses(Matrix logits, Matrix target) {
      Matrix id = target.relu().named("class_id");
      return CROSS_ENTROPY.losses(logits, id).multiply(notPadding(target));
    }

    @Override
    Matrix count(Matrix target) {
      return notPadding(target).columnSum();
    }

    @Override
    Matrix prediction(Matrix logits) {
      return CROSS_ENTROPY.prediction(logits);
    }

    @Override
    Matrix explained(Matrix logits, Matrix best) {
      return CROSS_ENTROPY.explained(logits, best);
    }
  },

  SQUARED_ERROR {
    @Override
    Matrix losses(Matrix output, Matrix target) {
      return output.minus(target).named("residual").square().named("squared_error").rowSum();
    }

    @Override
    Matrix prediction(Matrix output) {
      return output;
    }

    @Override
    Matrix explained(Matrix output, Matrix best) {
      return output.rowSum();
    }
  },

  /**
   * Squared error for a quantity that is never negative, so an output below 0 predicts 0. There too
   * the gradient is the prediction's error, so the best predictions add up to the targets.
   */
  RECTIFIED_ERROR {
    @Override
    Matrix losses(Matrix output, Matrix target) {
      Matrix predicted = prediction(output);
      Matrix shortfall = predicted.minus(output).multiply(target.relu().multiply(2)).rowSum();
      return SQUARED_ERROR.losses(predicted, target).plus(shortfall);
    }

    @Override
    Matrix prediction(Matrix output) {
      return output.relu().named("rectified");
    }

    @Override
    Matrix explained(Matrix output, Matrix best) {
      return prediction(output).rowSum();
    }
  },

  /** {@link #SQUARED_ERROR} for the first output, and a low and a high quantile after it. */
  SQUARED_INTERVAL {
    @Override
    Matrix losses(Matrix output, Matrix target) {
      return withQuantiles(SQUARED_ERROR, output, target);
    }

    @Override
    Matrix prediction(Matrix output) {
      return SQUARED_ERROR.prediction(output);
    }

    @Override
    Matrix explained(Matrix output, Matrix best) {
      return SQUARED_ERROR.explained(column(output, 0), best);
    }
  },

  /** The same with {@link #RECTIFIED_ERROR}. */
  RECTIFIED_INTERVAL {
    @Override
    Matrix losses(Matrix output, Matrix target) {
      return withQuantiles(RECTIFIED_ERROR, output, target);
    }

    @Override
    Matrix prediction(Matrix output) {
      return RECTIFIED_ERROR.prediction(output);
    }

    @Override
    Matrix explained(Matrix output, Matrix best) {
      return RECTIFIED_ERROR.explained(column(output, 0), best);
    }
  },

  /** The cross-entropy of one output, which is the log-odds that the target is 1 and not 0. */
  LOGISTIC {
    /** It takes the exponential of no positive number, so that none overflows. */
    @Override
    Matrix losses(Matrix output, Matrix target) {
      Matrix positive = output.relu().named("positive_part");
      Matrix rest = output.minus(positive.multiply(2)).exp().plus(Matrix.of(1)).log();
      return positive.minus(output.multiply(target)).plus(rest).rowSum();
    }

    @Override
    Matrix prediction(Matrix output) {
      return output;
    }

    @Override
    Matrix explained(Matrix output, Matrix best) {
      return output.rowSum();
    }
  };

  /**
   * The share of targets below the low quantile, and above the high. Calibration adapts it to any
   * interval.
   */
  private static final double TAIL = 0.05;

  private static final Matrix OUTPUT = Matrix.input("output", Layer.BATCH, Dimension.of("units"));
  private static final Matrix TARGET = Matrix.input("target", Layer.BATCH, Dimension.ONE);

  /** The width of the last layer, given the number of classes or tokens. */
  public int outputs(int labels) {
    return switch (this) {
      case CROSS_ENTROPY, PADDED_CROSS_ENTROPY -> labels;
      case SQUARED_ERROR, RECTIFIED_ERROR, LOGISTIC -> 1;
      case SQUARED_INTERVAL, RECTIFIED_INTERVAL -> 3;
    };
  }

  public boolean hasInterval() {
    return this == SQUARED_INTERVAL || this == RECTIFIED_INTERVAL;
  }

  /** The loss of each example, as a column. */
  abstract Matrix losses(Matrix output, Matrix target);

  /** What the outputs stand for, such as probabilities. */
  abstract Matrix prediction(Matrix output);

  /**
   * The number that an explanation attributes to the inputs, as a column.
   *
   * @param best the index of the largest element of the prediction that is being explained
   */
  abstract Matrix explained(Matrix output, Matrix best);

  /** The number of examples that the mean loss is taken over. */
  Matrix count(Matrix target) {
    return Matrix.size(target.rows());
  }

  /**
   * From {@code output} and {@code target} to the {@code prediction}, each example's {@code
   * losses}, their mean {@code loss} and its gradient {@code output_grad}.
   */
  public Program compile() {
    return mean(losses(OUTPUT, TARGET), count(TARGET));
  }

  /**
   * The same for a share of a batch, which has {@code counted} targets in all. The losses and the
   * gradients of a batch's shares add up to its own.
   */
  public Program share() {
    return mean(losses(OUTPUT, TARGET), Matrix.scalar("counted"));
  }

  /** The same with {@link #explained} in place of the loss, and the best index as the target. */
  public Program explanation() {
    return mean(explained(OUTPUT, TARGET), count(TARGET));
  }

  private Program mean(Matrix column, Matrix count) {
    Matrix losses = column.named("losses");
    Matrix weight = count.reciprocal().named("example_weight");
    Matrix gradient = Autodiff.gradients(losses, weight.broadcast(losses.shape())).apply(OUTPUT);
    return Program.of("loss", losses.columnSum().multiply(weight).named("mean_loss"))
        .and("output_grad", gradient)
        .and("losses", losses)
        .and("prediction", prediction(OUTPUT));
  }

  /**
   * The programs that can start a backward pass, for an engine that chooses one by name: each
   * objective's own under its stored name, and its explanation under {@code explain_} and that.
   */
  public static Map<String, Program> heads(Function<Objective, Program> loss) {
    Map<String, Program> heads = new LinkedHashMap<>();
    for (Objective objective : values()) {
      String name = objective.name().toLowerCase(Locale.ROOT);
      heads.put(name, loss.apply(objective).only("loss", "output_grad"));
      heads.put("explain_" + name, objective.explanation().only("loss", "output_grad"));
    }
    return heads;
  }

  private static Matrix withQuantiles(Objective mean, Matrix output, Matrix target) {
    return mean.losses(column(output, 0).named("mean"), target)
        .plus(pinball(target.minus(column(output, 1)).named("above_low")))
        .plus(pinball(column(output, 2).minus(target).named("below_high")));
  }

  /**
   * It is least where a share of {@link #TAIL} of the margins are negative. Its weight makes up for
   * how few those are.
   */
  private static Matrix pinball(Matrix margin) {
    return margin.multiply(TAIL).plus(margin.negate().relu()).multiply(4);
  }

  private static Matrix column(Matrix output, int index) {
    return output.pick(Matrix.of(index).broadcast(new Shape(output.rows(), Dimension.ONE)));
  }

  private static Matrix notPadding(Matrix target) {
    return target.greaterThan(Matrix.of(-1)).named("not_padding");
  }

  /** Subtracts each row's largest logit, so that no exponential overflows. Softmax ignores that. */
  private static Matrix shift(Matrix logits) {
    return logits.minus(logits.rowMax().named("max_logit").detach()).named("shifted_logits");
  }
}
