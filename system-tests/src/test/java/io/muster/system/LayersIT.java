package io.muster.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersIT {
    private static final String[] PLAIN_JAVA = {"io.muster.core..", "io.muster.engine..", "io.muster.provisioning.."};
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.concat(
                            Stream.of(
                                    "core", "engine", "provisioning", "clouds", "messaging", "web", "cloud-simulator"),
                            Stream.of(Service.values()).map(Service::module))
                    .map(module -> Program.CHECKOUT.resolve(module).resolve("target/classes"))
                    .toList());

    @Test
    void coreKnowsNoFrameworkAndNoService() {
        classes()
                .that()
                .resideInAPackage("io.muster.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.muster.core..",
                        "java..",
                        "javax.crypto..",
                        "org.jspecify..",
                        "com.fasterxml.jackson..",
                        "com.google.re2j..",
                        "org.snakeyaml..",
                        "org.apache.commons..")
                .check(PRODUCT);
    }

    @Test
    void theEngineAndTheStepsArePlainJava() {
        classes()
                .that()
                .resideInAnyPackage("io.muster.engine..", "io.muster.provisioning..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.muster.core..",
                        "io.muster.engine..",
                        "io.muster.provisioning..",
                        "java..",
                        "org.jspecify..",
                        "org.apache.commons..")
                .check(PRODUCT);
    }

    @Test
    void ofProvisioningOnlyTheRuntimeKnowsTheEngine() {
        noClasses()
                .that()
                .resideInAPackage("io.muster.provisioning..")
                .and()
                .resideOutsideOfPackage("io.muster.provisioning.runtime..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.muster.engine..")
                .check(PRODUCT);
    }

    @Test
    void timeRandomnessAndIdsArePassedIn() {
        noClasses()
                .that()
                .resideInAnyPackage(PLAIN_JAVA)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(UUID.class, Random.class, Clock.class, Thread.class)
                .check(PRODUCT);
    }

    @Test
    void aProvisionerNeverJudgesAFailure() {
        noClasses()
                .that()
                .resideInAnyPackage("io.muster.provisioner..", "io.muster.provisioning..", "io.muster.clouds..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.muster.core.policy..")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleName("Rulebook")
                .check(PRODUCT);
    }

    @Test
    void onlyTheStepsThatWriteToHistoryFirstCanDelete() {
        noClasses()
                .that()
                .resideInAnyPackage("io.muster.provisioner..", "io.muster.provisioning..", "io.muster.clouds..")
                .and()
                .haveNameNotMatching(".*\\.(attempts.Deletes|observing.Sweep|volumes.VolumeStep)")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "gets a warrant",
                        call -> call.getTargetOwner().getSimpleName().equals("Warrant")
                                && call.getName().startsWith("for")))
                .check(PRODUCT);
    }

    @Test
    void aCloudIsKnownOnlyInItsOwnFolder() {
        slices().matching("io.muster.clouds.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        DescribedPredicate.alwaysTrue(),
                        JavaClass.Predicates.resideInAPackage("io.muster.clouds.common.."))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("io.muster.clouds..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.muster\\.clouds\\.(?!common\\.).*")
                .check(PRODUCT);
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("io.muster.(core|engine|provisioning|clouds).(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void theSimulatorSharesNoCodeWithWhatItTests() {
        noClasses()
                .that()
                .resideInAPackage("io.muster.simulator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.muster.core..", "io.muster.clouds..")
                .check(PRODUCT);
    }

    @Test
    void noServiceShipsWithTheSimulatorOrAnotherService() throws IOException {
        for (Service service : Service.values()) {
            try (Stream<Path> jars =
                    Files.list(Program.CHECKOUT.resolve(service.module() + "/target/quarkus-app/lib/main"))) {
                assertThat(jars.map(jar -> jar.getFileName().toString()).filter(jar -> jar.startsWith("io.muster.")))
                        .isNotEmpty()
                        .allMatch(
                                jar -> jar.matches("io\\.muster\\.(core|engine|provisioning|clouds|messaging|web)-.*"));
            }
        }
    }
}
