package io.ampwatch.cli;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ModuleRulesTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.ampwatch");

    @Test
    void modulesUseOnlyWhatTheArchitectureAllows() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("schemas")
                .definedBy("io.ampwatch.schemas..")
                .layer("rules")
                .definedBy("io.ampwatch.rules..")
                .layer("collector")
                .definedBy("io.ampwatch.collector..")
                .layer("streams")
                .definedBy("io.ampwatch.streams..")
                .layer("sink")
                .definedBy("io.ampwatch.sink..")
                .layer("console")
                .definedBy("io.ampwatch.console..")
                .layer("cli")
                .definedBy("io.ampwatch.cli..")
                .whereLayer("schemas")
                .mayNotAccessAnyLayer()
                .whereLayer("rules")
                .mayOnlyAccessLayers("schemas")
                .whereLayer("collector")
                .mayOnlyAccessLayers("schemas")
                .whereLayer("sink")
                .mayOnlyAccessLayers("schemas")
                .whereLayer("console")
                .mayOnlyAccessLayers("schemas")
                .whereLayer("streams")
                .mayOnlyAccessLayers("schemas", "rules")
                .check(SOURCE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.ampwatch.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void rulesKnowNoKafkaAndNoInputOrOutput() {
        classes()
                .that()
                .resideInAPackage("io.ampwatch.rules..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.ampwatch..",
                        "java.lang",
                        "java.math",
                        "java.time..",
                        "java.util",
                        "java.util.function",
                        "java.util.stream",
                        "java.util.regex",
                        "java.nio",
                        "org.jspecify..")
                .check(SOURCE);
    }

    @Test
    void rulesReadNoClockAndNoChance() {
        noClasses()
                .that()
                .resideInAPackage("io.ampwatch.rules..")
                .should()
                .callMethodWhere(target(nameMatching("now|random.*")))
                .orShould()
                .accessTargetWhere(target(fullNameMatching("java\\.lang\\.System\\.(?!arraycopy).*")))
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Thread|Runtime|Clock|InstantSource|Date|\\w*Random|Cluster|Topic)")
                .check(SOURCE);
    }
}
