package sqlgrad.graph;

/** Everything that a graph can ask of an engine. Ids and indexes count from 0. */
public enum Op {
  /** A value given by name. */
  INPUT(Kind.LEAF),
  CONSTANT(Kind.LEAF),
  /** The size of a dimension, as a scalar. */
  SIZE(Kind.LEAF),
  /** The row vector 0, 1, 2 and so on. */
  INDEX(Kind.LAYOUT),

  ADD(Kind.ELEMENTWISE),
  SUBTRACT(Kind.ELEMENTWISE),
  MULTIPLY(Kind.ELEMENTWISE),
  DIVIDE(Kind.ELEMENTWISE),
  NEGATE(Kind.ELEMENTWISE),
  EXP(Kind.ELEMENTWISE),
  LOG(Kind.ELEMENTWISE),
  SQRT(Kind.ELEMENTWISE),
  TANH(Kind.ELEMENTWISE),
  RELU(Kind.ELEMENTWISE),
  /** 1 where the first operand is the greater, else 0. */
  GREATER(Kind.ELEMENTWISE),
  /** 1 where the operands are equal, else 0. */
  EQUAL(Kind.ELEMENTWISE),
  /** Its operand, repeated to fill a larger shape. */
  BROADCAST(Kind.ELEMENTWISE),
  /** Its operand, through which no gradient flows. */
  DETACH(Kind.ELEMENTWISE),

  /** A·Bᵀ: the dot product of each row of A with each row of B. */
  PRODUCT(Kind.REDUCTION),
  ROW_SUM(Kind.REDUCTION),
  ROW_MAX(Kind.REDUCTION),
  /** From each row of A, the element whose index is in the column vector B. */
  PICK(Kind.REDUCTION),
  /**
   * For the columns from B to C of each row of A, the exponential of how far each element is above
   * the largest of those. The other columns are 0. No gradient flows through the largest.
   */
  EXP_WITHIN(Kind.LAYOUT),

  TRANSPOSE(Kind.LAYOUT),
  /**
   * With the rows of A and of B cut into as many equal groups, the PRODUCT of each pair, stacked.
   */
  GROUP_PRODUCT(Kind.LAYOUT),
  /** With the rows cut into equal groups, the TRANSPOSE of each, stacked. */
  GROUP_TRANSPOSE(Kind.LAYOUT),
  /** For each row of ids B, the rows of A that it names, side by side. */
  GATHER(Kind.LAYOUT),
  /** The reverse of GATHER: each piece of A is added to the row that its id in B names. */
  SCATTER_ADD(Kind.LAYOUT),
  /**
   * Each row of B has some numbers, and then any number of ids. The numbers stay, and the ids give
   * way to the sum of the rows of A that they name, over the root of how many they are.
   */
  BAG(Kind.LAYOUT),
  /** The reverse of BAG: the end of each row of A is shared among the rows that its ids name. */
  UNBAG(Kind.LAYOUT),
  /** The rows of A, which may have none, and then those of B. It has no gradient. */
  STACK(Kind.LAYOUT),

  // Only an engine's own Rewrites bring these in, after differentiation.
  /** The dot product of each row of A with the same row of B. */
  ROW_DOT(Kind.REDUCTION),
  COLUMN_SUM(Kind.LAYOUT),
  /**
   * Two GROUP_TRANSPOSEs. Each group's rows are cut into pieces that become groups of their own, or
   * else such pieces are joined again.
   */
  REGROUP(Kind.LAYOUT);

  /** How an operation fuses with its neighbours; see {@link Schedule}. */
  public enum Kind {
    LEAF,
    /** Each element comes from the same element of each operand. */
    ELEMENTWISE,
    /** Each element comes from one whole row of each operand. */
    REDUCTION,
    /** Always a kernel of its own. */
    LAYOUT
  }

  private final Kind kind;

  Op(Kind kind) {
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
