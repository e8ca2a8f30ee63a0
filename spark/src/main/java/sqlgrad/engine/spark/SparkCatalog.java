package sqlgrad.engine.spark;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import sqlgrad.engine.Catalog;
import sqlgrad.engine.Column;
import sqlgrad.engine.ScoringViews;
import sqlgrad.engine.Script;
import sqlgrad.engine.ViewWriter;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * Users' tables are Spark's. sqlgrad's own are in the warehouse, and Spark's catalog gets nothing.
 */
record SparkCatalog(Tables tables, WarehouseStore store, Lineage lineage) implements Catalog {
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
  public String title() {
    return tables.warehouseName();
  }

  @Override
  public List<Name> relations() {
    return tables.all();
  }

  @Override
  public Rows views() {
    return new Rows(List.of(), List.of());
  }

  @Override
  public ScoringViews scoringViews(Function<ViewWriter, ScoringViews> inJava) {
    return (model, source, view, replace, embedding) -> {
      throw new SqlgradException(
          "--view does not run on Spark, whose views cannot hold a model. Use --into.");
    };
  }

  @Override
  public List<Column> columnsOf(Sql query) {
    return tables.columns(query, "");
  }

  @Override
  public List<String> objects() {
    return List.of();
  }

  @Override
  public boolean isInstalled() {
    return store.exists();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    store.destroy();
  }
}
