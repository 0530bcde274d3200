package io.muster.clouds.maas;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** MAAS's boot resources, under the names that its own deployments accept. */
record Images(List<Resource> resources) {
    private static final Pattern KERNEL_VERSION = Pattern.compile("/ga-([0-9]{2}\\.[0-9]{2})$");

    /** MAAS lists an uploaded image without its {@code custom/}. An architecture is like {@code amd64/ga-24.04}. */
    record Resource(String name, String architecture) {
        private String system() {
            return name.contains("/") ? name.substring(0, name.indexOf('/')) : "custom";
        }

        private String release() {
            return name.substring(name.indexOf('/') + 1);
        }

        /** A list shows no aliases, but Ubuntu's is the version of its general kernel. */
        private Optional<String> version() {
            Matcher kernel = KERNEL_VERSION.matcher(architecture);
            return system().equals("ubuntu") && kernel.find() ? Optional.of(kernel.group(1)) : Optional.empty();
        }

        private boolean isShortenedTo(String given) {
            return system().equals(given)
                    || (!system().equals("ubuntu") && release().startsWith(given));
        }
    }

    /** MAAS's own name for a release, a version, or a short form such as {@code centos7}, which means the last that fits. */
    Optional<String> find(String given) {
        String release = given.substring(given.indexOf('/') + 1);
        List<Resource> ofSystem = resources.stream()
                .filter(each -> !given.contains("/") || given.startsWith(each.system() + "/"))
                .toList();
        return ofSystem.stream()
                .filter(each -> each.release().equals(release) || each.version().equals(Optional.of(release)))
                .findFirst()
                .or(() -> ofSystem.stream()
                        .filter(each -> each.isShortenedTo(release))
                        .max(Comparator.comparing(Resource::release)))
                .map(Resource::name);
    }

    /** Every name that a fleet may call a node's image by, which MAAS need not have any more. None if it is not known. */
    List<String> namesOf(String system, String release) {
        if (system.isEmpty() || release.isEmpty()) {
            return List.of();
        }
        Set<String> own = Set.of(system + "/" + release, release);
        Stream<String> shortForms = Stream.concat(
                        resources.stream().flatMap(each -> each.version().stream()),
                        IntStream.range(1, release.length()).mapToObj(length -> release.substring(0, length)))
                .flatMap(form -> Stream.of(form, system + "/" + form));
        Stream<String> aliases = Stream.concat(Stream.of(system), shortForms)
                .filter(alias -> find(alias).filter(own::contains).isPresent());
        return Stream.concat(Stream.of(system + "/" + release, release), aliases)
                .distinct()
                .toList();
    }

    boolean has(String name) {
        return resources.stream().anyMatch(each -> each.name().equals(name));
    }

    boolean canBoot(String name, String architecture) {
        String processor = architecture.split("/", -1)[0] + "/";
        return resources.stream()
                .anyMatch(
                        each -> each.name().equals(name) && each.architecture().startsWith(processor));
    }
}
