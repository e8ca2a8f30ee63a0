package sqlgrad.data;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Sql;

/**
 * How the rows of a source become examples: an {@code input} vector and an array of {@code
 * targets}. Training, testing and evaluation all go through it. On the way a row is a record, with
 * a {@code key}, an {@code ordinal}, a {@code split} and whatever the encoding reads.
 */
public interface Encoding {
  /** The rows worth training on. {@code recency} is the column to split by, if there is one. */
  default Source distinct(Engine engine, Source source, @Nullable Column recency) {
    return source;
  }

  /** The same, reading also the columns by which a version's training told keyless rows apart. */
  default Encoding keyedAsInTraining(Engine engine, Source source, int version) {
    return this;
  }

  /** The columns that it reads. */
  List<Column> columns(Source source);

  /** What a record holds of a row, as a select list. */
  Sql read(Engine engine, Source source);

  /** Which records can be learnt from or scored. */
  default Sql usable(Engine engine) {
    return Sql.of("label IS NOT NULL");
  }

  /** What the others lack. */
  default String need() {
    return "a label";
  }

  /** Learns from the training split of the records, and stores a version's labels. */
  Fitted fit(Engine engine, Source source, Records records, int version, Consumer<String> warn);

  /** An encoding that has seen its training data. */
  interface Fitted {
    Encoding encoding();

    Task task();

    /** Whether the input is one vector or hundreds of columns, like the pixels of an image. */
    boolean isWide();

    /** The width of an input. */
    int inputs();

    /** What to keep in {@code nn_version}. */
    Map<String, Object> settings();

    /** Says what is wrong with records whose examples would fail. It costs a pass over them. */
    default void verify(Engine engine, Source source, Sql records) {}

    /** Takes in records that it was not fitted to, in order to train on them. */
    void admit(Engine engine, Source source, Records records, Consumer<String> warn);

    /** A query for the examples in records. One record can hold many, each at its {@code pos}. */
    Sql examples(Engine engine, Source source, Sql records);
  }
}
