package dev.secsort;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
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

  /** From the top down. A package may use only those after it, and its own subpackages. */
  @Test
  void importsPointDown() {
    List<String> layers =
        List.of(
            "beam", "request", "job", "format", "group", "order", "storage", "sort", "scratch",
            "bytes", "message");
    for (int layer = 1; layer < layers.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage("dev.secsort.internal." + layers.get(layer) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              layers.stream()
                  .limit(layer)
                  .map(name -> "dev.secsort.internal." + name + "..")
                  .toArray(String[]::new))
          .check(SOURCE);
    }
  }

  @Test
  void onlyTheRequestKnowsFormatsAndOperatorsByName() {
    String[] named = {"..format.delimited..", "..group.operator..", "..group.function.."};
    noClasses()
        .that()
        .resideOutsideOfPackages(named)
        .and()
        .resideOutsideOfPackage("..internal.request..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(named)
        .check(SOURCE);
  }

  @Test
  void thePublicTypesOutsideInternalAreTheSupportedOnes() {
    assertThat(SOURCE)
        .filteredOn(
            type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
        .filteredOn(type -> !type.getPackageName().contains(".internal"))
        .extracting(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder(
            "SecondarySort",
            "SortKey",
            "GroupFn",
            "SortFiles",
            "JobOptions",
            "JobListener",
            "SortSummary",
            "SortException",
            "UsageException",
            "ClosedPipeException",
            "Main");
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    assertThat(SOURCE.stream().map(JavaClass::getPackageName).distinct())
        .allSatisfy(
            name ->
                assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                    .exists());
  }

  @Test
  void onlyOneClassNeedsIcu() {
    noClasses()
        .that()
        .doNotHaveSimpleName("IcuCollation")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.ibm.icu..")
        .check(SOURCE);
  }

  @Test
  void importsPointOneWay() {
    slices().matching("dev.secsort.(**)").should().beFreeOfCycles().check(SOURCE);
  }
}
