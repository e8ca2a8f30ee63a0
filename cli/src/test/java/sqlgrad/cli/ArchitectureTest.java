package sqlgrad.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void theCommandsUseOnlyThePublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "sqlgrad\\.(?!cli\\.|model\\.|sql\\.(Rows?|Cancelled|\\w+Exception|Database\\$Timed)$).*")
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("sqlgrad.cli"));
  }
}
