package sqlgrad.codegen;

import java.util.Map;
import sqlgrad.graph.Program;
import sqlgrad.sql.Database;
import sqlgrad.sql.Sql;

/** A database that runs a graph on given numbers. */
public interface Calculator {
  Database database();

  /** A query for one row, with a column for each result. An input that is a vector is one row. */
  Sql query(Program program, Map<String, Integer> sizes, Map<String, float[][]> inputs);
}
