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
        .layer("data")
        .definedBy("sqlgrad.data")
        .layer("engine")
        .definedBy("sqlgrad.engine..")
        .layer("codegen")
        .definedBy("sqlgrad.codegen")
        .layer("nn")
        .definedBy("sqlgrad.nn")
        .layer("graph")
        .definedBy("sqlgrad.graph")
        .layer("sql")
        .definedBy("sqlgrad.sql")
        .whereLayer("data")
        .mayOnlyAccessLayers("engine", "sql")
        .whereLayer("engine")
        .mayOnlyAccessLayers("codegen", "nn", "graph", "sql")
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
        .doNotBelongToAnyOf(Dialect.class, DemoCorpus.class)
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
        .haveNameMatching("sqlgrad\\.(graph\\.Reference|model\\.ReferenceTraining)\\b.*")
        .check(CORE);
  }
}
