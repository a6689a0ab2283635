package dev.cherrybridge.suite;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the arrows between the modules. They are transitive. */
class ArchitectureTest {
    private static final String ROOT = "dev.cherrybridge.";
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.cherrybridge");

    private static final Map<String, List<String>> ARROWS = Map.ofEntries(
            Map.entry("protocol", List.of()),
            Map.entry("storage", List.of()),
            Map.entry("transport", List.of("protocol")),
            Map.entry("pool", List.of("protocol", "storage")),
            Map.entry("scope", List.of("storage")),
            Map.entry("mesh", List.of("storage")),
            Map.entry("tools", List.of("pool", "scope", "mesh")),
            Map.entry("http", List.of("tools")),
            Map.entry("mcp", List.of("http")),
            Map.entry("bridge", List.of("http", "transport")),
            Map.entry("fake", List.of("transport")),
            Map.entry("testkit", List.of("bridge", "fake")),
            Map.entry("cli", List.of("bridge", "mcp", "fake")));

    @Test
    void modulesUseOnlyWhatTheirArrowsReach() {
        Set<String> violations = new TreeSet<>();
        for (JavaClass origin : SOURCE) {
            Set<String> allowed = reach(moduleOf(origin));
            origin.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                    .filter(target -> target.getName().startsWith(ROOT) && !allowed.contains(moduleOf(target)))
                    .forEach(target -> violations.add(origin.getName() + " -> " + target.getName()));
        }
        assertThat(SOURCE).isNotEmpty();
        assertThat(violations).isEmpty();
    }

    @Test
    void nettyStaysInTheAdapters() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("protocol", "storage", "pool", "scope", "mesh", "tools"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(SOURCE);
    }

    @Test
    void onlyTheCommandLineBindsLogback() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ch.qos.logback..", "picocli..")
                .check(SOURCE);
    }

    @Test
    void theProtocolHasNoSocketsFilesOrThreads() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "protocol..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.(file|channels)\\..*|java\\.net\\..*Socket|java\\.lang\\.Thread")
                .check(SOURCE);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that().areStatic().should().beFinal().check(SOURCE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SOURCE.stream()
                        .map(JavaClass::getPackage)
                        .filter(each -> !each.isAnnotatedWith(NullMarked.class))
                        .map(each -> each.getName())
                        .distinct())
                .isEmpty();
    }

    @Test
    void everyClassBelongsToAKnownModule() {
        classes()
                .should()
                .resideInAnyPackage(packages(ARROWS.keySet().toArray(String[]::new)))
                .check(SOURCE);
    }

    private static String[] packages(String... modules) {
        return List.of(modules).stream().map(module -> ROOT + module + "..").toArray(String[]::new);
    }

    private static String moduleOf(JavaClass type) {
        return type.getName().substring(ROOT.length()).split("\\.", 2)[0];
    }

    private static Set<String> reach(String module) {
        Set<String> reached = new HashSet<>(Set.of(module));
        ARROWS.getOrDefault(module, List.of()).forEach(next -> reached.addAll(reach(next)));
        return reached;
    }
}
