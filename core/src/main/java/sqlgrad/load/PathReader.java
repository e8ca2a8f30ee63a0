package sqlgrad.load;

import java.util.Optional;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;

/** An engine that can read files where they lie, so that their rows never pass through Java. */
public interface PathReader {
  /** Empty for a file that is to be uploaded, as it is to any other engine. */
  Optional<Source> readInPlace(String path, FileOptions options, Expectations expectations);

  /** Whether a file on this machine lies in a table's folder. */
  boolean holds(Name table, String file);
}
