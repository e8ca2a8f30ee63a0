package sqlgrad.engine;

import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The rules that turn raw values into a network's inputs, for each engine to wrap. */
public final class Inputs {
  public static final String NUMBER =
      " *[-+]?(?:[0-9]{1,200}\\.?[0-9]{0,200}|\\.[0-9]{1,200})(?:[eE][-+]?0?[0-9]{1,2})? *";
  private static final String ZONED = ":[0-9]{2}(?:\\.[0-9]+)? ?(?:Z|[-+][0-9:]{2,5})$";

  private Inputs() {}

  /**
   * The {@code ramp} reads a row {@code s} of {@code nn_version_input}, and its raw number from the
   * array {@code nn_numbers}.
   */
  public static Template fill(Template wrapper) {
    return fill(wrapper, "nn_numbers[s.raw]");
  }

  /** The same, with other code for the raw number. */
  public static Template fill(Template wrapper, String raw) {
    Sql ramp = wrapper.reading(Inputs.class, "features/ramp.sql").code("x", raw).sql();
    return wrapper
        .with("number", NUMBER)
        .with("zoned", ZONED)
        .with("calendar", wrapper.reading(Inputs.class, "features/calendar.sql").sql())
        .with("ramp", ramp);
  }
}
