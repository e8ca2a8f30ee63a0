package sqlgrad.engine.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void sparkIsAnEngineAndKnowsNoOtherButDuckDb() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "sqlgrad.model",
            "sqlgrad.train",
            "sqlgrad.score",
            "sqlgrad.audit",
            "sqlgrad.check",
            "sqlgrad.engine.postgres",
            "sqlgrad.engine.sqlserver")
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("sqlgrad.engine.spark"));
  }
}
