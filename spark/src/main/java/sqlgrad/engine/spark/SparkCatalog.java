package sqlgrad.engine.spark;

import java.util.List;
import java.util.Optional;
import sqlgrad.engine.Catalog;
import sqlgrad.engine.Column;
import sqlgrad.engine.Script;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Users' tables are Spark's. sqlgrad's own are on the shelf, and Spark's catalog gets nothing. */
record SparkCatalog(Tables tables, Shelf shelf, Lineage lineage) implements Catalog {
  @Override
  public Name name(String text) {
    return Name.parse(text);
  }

  @Override
  public Optional<Name> find(String text) {
    return tables.find(name(text));
  }

  @Override
  public List<Column> columns(Name table) {
    return tables.columns(table);
  }

  @Override
  public boolean reads(Sql source, Name table) {
    return lineage.reads(source, table);
  }

  @Override
  public Rows views() {
    return new Rows(List.of(), List.of());
  }

  @Override
  public void replaceView(Name view, Sql query) {
    throw noViews();
  }

  @Override
  public void comment(Name view, String comment) {
    throw noViews();
  }

  private static SqlgradException noViews() {
    return new SqlgradException(
        "--view does not run on Spark, whose views cannot hold a model. Use --into.");
  }

  @Override
  public List<String> objects() {
    return List.of();
  }

  @Override
  public boolean isInstalled() {
    return shelf.exists();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    shelf.destroy();
  }
}
