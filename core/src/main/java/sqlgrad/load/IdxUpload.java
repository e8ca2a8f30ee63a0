package sqlgrad.load;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** IDX images as rows of {@code pixels}, from 0 to 1, and their labels if there are any. */
record IdxUpload(Path images, @Nullable Path labels) implements Upload {
  @Override
  public Name read(JdbcEngine duckdb) {
    Name bytes =
        duckdb.scratch(
            Sql.of("SELECT 0::BIGINT AS id, []::SMALLINT[] AS bytes, 0 AS label LIMIT 0"));
    duckdb.database().withConnection(connection -> append(connection, bytes));
    return duckdb.scratch(
        Sql.of(
            "SELECT id AS {}, {}.nn_scale(bytes, 255) AS pixels{} FROM {}",
            Name.of(ROW),
            duckdb.schema(),
            labels == null ? Sql.EMPTY : Sql.of(", label"),
            bytes));
  }

  private long append(Connection connection, Name table) throws SQLException {
    try (IdxReader pixels = IdxReader.open(images);
        IdxReader digits = labels == null ? null : IdxReader.open(labels);
        DuckDBAppender rows =
            connection
                .unwrap(DuckDBConnection.class)
                .createAppender("temp", "main", table.last())) {
      if (digits != null && digits.width() != 1) {
        throw new SqlgradException(labels + " holds images, not labels.");
      }
      if (digits != null && digits.count() != pixels.count()) {
        throw new SqlgradException(
            "%s holds %d images, and %s holds %d labels."
                .formatted(images, pixels.count(), labels, digits.count()));
      }
      for (long id = 1; id <= pixels.count(); id++) {
        short[] image = pixels.next();
        int label = digits == null ? 0 : digits.next()[0];
        rows.beginRow().append(id).append(image).append(label).endRow();
      }
      return pixels.count();
    }
  }
}
