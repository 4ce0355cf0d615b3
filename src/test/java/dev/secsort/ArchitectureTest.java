package dev.secsort;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.secsort");

  @Test
  void theCoreIsPlainJava() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.secsort", "..cli", "..beam..", "..storage")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(SOURCE);
  }

  @Test
  void theLibraryNeedsNoRunnerAndNoCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..cli",
            "org.apache.beam.runners..",
            "picocli..",
            "org.snakeyaml..",
            "me.tongfei..",
            "org.apache.spark..",
            "sun..")
        .check(SOURCE);
  }

  @Test
  void onlyOneClassNeedsHadoop() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.HadoopStore(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(SOURCE);
  }

  @Test
  void importsPointOneWay() {
    slices().matching("dev.secsort.(**)").should().beFreeOfCycles().check(SOURCE);
  }
}
