package sqlgrad;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.graph.Autodiff;
import sqlgrad.graph.Reference;
import sqlgrad.model.DemoCorpus;
import sqlgrad.model.Dialect;
import sqlgrad.model.Sqlgrad;
import sqlgrad.nn.Layer;

/** The rules of CONTRIBUTING.md. Maven itself keeps the other modules out of this one. */
class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("sqlgrad");

  @Test
  void dependenciesPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("model")
        .definedBy("sqlgrad.model")
        .layer("engines")
        .definedBy("sqlgrad.engine.*")
        .layer("check")
        .definedBy("sqlgrad.check", "sqlgrad.onnx")
        .layer("train")
        .definedBy("sqlgrad.train")
        .layer("score")
        .definedBy("sqlgrad.score", "sqlgrad.audit")
        .layer("store")
        .definedBy("sqlgrad.store")
        .layer("encode")
        .definedBy("sqlgrad.encode")
        .layer("load")
        .definedBy("sqlgrad.load")
        .layer("engine")
        .definedBy("sqlgrad.engine")
        .layer("option")
        .definedBy("sqlgrad.model.option")
        .layer("codegen")
        .definedBy("sqlgrad.codegen")
        .layer("nn")
        .definedBy("sqlgrad.nn")
        .layer("graph")
        .definedBy("sqlgrad.graph")
        .layer("sql")
        .definedBy("sqlgrad.sql")
        .whereLayer("model")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("engines")
        .mayOnlyBeAccessedByLayers("model")
        .whereLayer("check")
        .mayOnlyBeAccessedByLayers("model")
        .whereLayer("train")
        .mayOnlyBeAccessedByLayers("model", "engines", "check")
        .whereLayer("score")
        .mayOnlyBeAccessedByLayers("model", "engines", "train", "check")
        .whereLayer("store")
        .mayOnlyAccessLayers("encode", "load", "engine", "option", "codegen", "nn", "graph", "sql")
        .whereLayer("encode")
        .mayOnlyAccessLayers("load", "engine", "option", "nn", "sql")
        .whereLayer("load")
        .mayOnlyAccessLayers("engine", "option", "sql")
        .whereLayer("engine")
        .mayOnlyAccessLayers("option", "nn", "sql")
        .whereLayer("option")
        .mayOnlyAccessLayers("nn", "sql")
        .whereLayer("codegen")
        .mayOnlyAccessLayers("graph", "sql")
        .whereLayer("nn")
        .mayOnlyAccessLayers("graph")
        .whereLayer("graph")
        .mayNotAccessAnyLayer()
        .whereLayer("sql")
        .mayNotAccessAnyLayer()
        .check(CORE);
  }

  @Test
  void enginesKnowEachOtherOnlyAsTheReaderOfFiles() {
    slices()
        .matching("sqlgrad.engine.(*)")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(DescribedPredicate.alwaysTrue(), equivalentTo(DuckDb.class))
        .check(CORE);
  }

  @Test
  void anEngineIsNamedInOnePlace() {
    noClasses()
        .that(not(resideInAPackage("sqlgrad.engine.*")))
        .and()
        .doNotBelongToAnyOf(Dialect.class, DemoCorpus.class, Sqlgrad.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("sqlgrad.engine.*")
        .check(CORE);
  }

  @Test
  void noEngineKnowsALayerOrADerivative() {
    classes()
        .that()
        .implement(Layer.class)
        .or()
        .belongToAnyOf(Autodiff.class)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage("sqlgrad.nn", "sqlgrad.graph")
        .check(CORE);
  }

  @Test
  void onlyCheckDoesArithmeticInJava() {
    classes()
        .that()
        .belongToAnyOf(Reference.class)
        .should()
        .onlyHaveDependentClassesThat()
        .haveNameMatching("sqlgrad\\.(graph\\.Reference|check\\.ReferenceTraining)\\b.*")
        .check(CORE);
  }
}
