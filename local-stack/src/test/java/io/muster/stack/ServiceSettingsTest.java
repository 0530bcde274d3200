package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each way of running the services against the variables that their properties files refer to. */
class ServiceSettingsTest {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(MUSTER_\\w+)(:?)");
    private static final Pattern OWN_DEPENDENCY =
            Pattern.compile("<dependency>\\s*<groupId>io\\.muster</groupId>\\s*<artifactId>([^<]+)");
    private static final Pattern NAME = Pattern.compile("MUSTER_\\w+");
    private static final Pattern OWN_VERSION = Pattern.compile("<artifactId>muster</artifactId>\\s*<version>([^<]+)");
    private static final Path CHART = Installation.current().root().resolve("deploy/helm/muster");
    private static final List<String> PROPERTIES_FILES =
            List.of("application.properties", "META-INF/microprofile-config.properties");

    private record Variable(String name, boolean required) {}

    @ParameterizedTest
    @EnumSource
    void upGivesAServiceAllThatItNeedsAndNothingThatItDoesNotRead(Service service) throws IOException {
        StackOptions options = StackOptions.simulated(StackOptions.DEFAULT_PORT);
        assertFits(service, ServiceProgram.settings(service, new StackHome(Path.of("home")), options));
    }

    @ParameterizedTest
    @EnumSource
    void composeGivesAServiceAllThatItNeedsAndNothingThatItDoesNotRead(Service service) throws IOException {
        for (String container : ComposeFile.containersOf(service)) {
            assertFits(service, ComposeFile.environment(container));
        }
    }

    /** The profile {@code kubernetes} checks the rest, since rendering the chart needs Helm. */
    @Test
    void theChartNamesOnlyVariablesThatAServiceReads() throws IOException {
        List<String> read = new ArrayList<>();
        for (Service service : Service.values()) {
            variablesOf(service.module()).forEach(variable -> read.add(variable.name()));
        }
        List<String> named = new ArrayList<>();
        try (Stream<Path> templates = Files.list(CHART.resolve("templates"))) {
            for (Path template : templates.toList()) {
                NAME.matcher(Files.readString(template)).results().forEach(match -> named.add(match.group()));
            }
        }
        assertThat(named).isNotEmpty().isSubsetOf(read);
    }

    @Test
    void theChartHasTheVersionOfTheServices() throws IOException {
        String version = OWN_VERSION
                .matcher(Files.readString(Installation.current().root().resolve("pom.xml")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        assertThat(Files.readAllLines(CHART.resolve("Chart.yaml")))
                .contains("version: " + version, "appVersion: " + version);
    }

    private static void assertFits(Service service, Map<String, String> settings) throws IOException {
        List<Variable> read = variablesOf(service.module());
        assertThat(settings.keySet())
                .containsAll(read.stream()
                        .filter(Variable::required)
                        .map(Variable::name)
                        .toList())
                .isSubsetOf(read.stream().map(Variable::name).toList());
    }

    /** Those of a module, and of the modules that it depends on. */
    private static List<Variable> variablesOf(String module) throws IOException {
        Path folder = Installation.current().root().resolve(module);
        List<Variable> variables = new ArrayList<>();
        for (String name : PROPERTIES_FILES) {
            variables.addAll(variablesIn(folder.resolve("src/main/resources").resolve(name)));
        }
        String pom = Files.readString(folder.resolve("pom.xml"));
        for (MatchResult dependency : OWN_DEPENDENCY.matcher(pom).results().toList()) {
            variables.addAll(variablesOf(dependency.group(1)));
        }
        return variables;
    }

    private static List<Variable> variablesIn(Path file) throws IOException {
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                properties.load(reader);
            }
        }
        return properties.stringPropertyNames().stream()
                .filter(key -> !key.startsWith("%test.") && !key.startsWith("%dev."))
                .flatMap(key -> VARIABLE.matcher(properties.getProperty(key)).results())
                .map(match -> new Variable(match.group(1), match.group(2).isEmpty()))
                .toList();
    }
}
