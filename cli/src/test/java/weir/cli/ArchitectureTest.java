package weir.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.cli.operation.ServeCommand;
import weir.monitor.serve.Monitor;
import weir.server.WebServer;
import weir.server.access.AccessSettings;
import weir.server.access.OidcSettings;
import weir.server.access.TlsFiles;

/** The table in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses WEIR = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("weir");

    @ParameterizedTest
    @CsvSource({
        "fabric, fabric",
        "formats, fabric",
        "analytics, fabric",
        "simulator, fabric",
        "advisor, fabric analytics simulator",
        "store, fabric analytics",
        "ingest, fabric formats store",
        "guard, fabric formats analytics advisor ingest",
        "monitor, fabric formats analytics simulator advisor store ingest",
        "json, fabric formats analytics simulator advisor store ingest monitor",
        "server, fabric formats analytics simulator advisor store ingest monitor json"
    })
    void aModuleUsesOnlyWhatItMay(String module, String allowed) {
        String[] packages = Pattern.compile(" ")
                .splitAsStream(module + " " + allowed)
                .map(name -> "weir." + name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("weir." + module + "..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(packages).or(resideOutsideOfPackage("weir..")))
                .check(WEIR);
    }

    @Test
    void thePureModulesDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage("weir.fabric..", "weir.analytics..", "weir.simulator..", "weir.advisor..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..", "java.sql..")
                .check(WEIR);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("weir.(**)").should().beFreeOfCycles().check(WEIR);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(WEIR.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheStartUpCodeKnowsTheMonitor() {
        noClasses()
                .that(not(belongToAnyOf(Monitor.class, ServeCommand.class, WebServer.class)))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Monitor.class)
                .check(WEIR);
    }

    @Test
    void theCommandsKnowOfTheServerOnlyHowToStartIt() {
        noClasses()
                .that()
                .resideInAPackage("weir.cli..")
                .should()
                .dependOnClassesThat(resideInAPackage("weir.server..")
                        .and(not(belongToAnyOf(
                                WebServer.class, AccessSettings.class, OidcSettings.class, TlsFiles.class))))
                .check(WEIR);
    }

    @Test
    void onlyTheServerAndTheCommandKnowQuarkus() {
        noClasses()
                .that()
                .resideOutsideOfPackages("weir.server..", "weir.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "jakarta..")
                .check(WEIR);
    }
}
