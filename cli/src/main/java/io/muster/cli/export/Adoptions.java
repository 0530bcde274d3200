package io.muster.cli.export;

import static java.util.Objects.requireNonNullElse;

import io.muster.cli.view.Phrases;
import io.muster.core.api.Unmanaged;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances that an import gives entries, and those of a state that it cannot. */
record Adoptions(List<Chosen> chosen, List<LeftOut> leftOut) {
    /** {@code name} is valid, though others may want it too. {@code address} is the state's. */
    record Chosen(Unmanaged instance, String name, @Nullable String address) {}

    record LeftOut(String address, String id, String reason) {}

    static Adoptions ofAll(Unmanaged.Page account) {
        return new Adoptions(
                account.instances().stream()
                        .map(instance -> new Chosen(instance, name(instance, ""), null))
                        .sorted(Comparator.comparing(Chosen::name, Phrases.NAME_ORDER)
                                .thenComparing(each -> each.instance().id()))
                        .toList(),
                List.of());
    }

    static Adoptions ofState(Unmanaged.Page account, List<StateInstance> state) {
        Map<String, Unmanaged> free = new HashMap<>();
        account.instances().forEach(instance -> free.put(key(instance.id()), instance));
        Map<String, String> reasons = new HashMap<>();
        account.taken().forEach(id -> reasons.put(key(id), "a machine of this or another installation has it"));
        reasons.put("", "the state has no instance id for it");

        List<Chosen> chosen = new ArrayList<>();
        List<LeftOut> leftOut = new ArrayList<>();
        for (StateInstance recorded : state) {
            String key = key(recorded.id());
            Unmanaged instance = recorded.deposed() ? null : free.remove(key);
            if (instance != null) {
                chosen.add(new Chosen(instance, name(instance, recorded.name()), recorded.address()));
                reasons.put(key, "it is the same instance as " + recorded.address());
            } else {
                leftOut.add(new LeftOut(
                        recorded.address(),
                        recorded.id(),
                        recorded.deposed()
                                ? "it is deposed, and Terraform is still to destroy it"
                                : reasons.getOrDefault(key, "account " + account.account() + " has no such instance")));
            }
        }
        return new Adoptions(chosen, leftOut);
    }

    /** An id that is a path is Azure's, which spells the same one in either case. */
    private static String key(String id) {
        return id.startsWith("/") ? id.toLowerCase(Locale.ROOT) : id;
    }

    private static String name(Unmanaged instance, String nameInState) {
        String id = instance.id();
        return Stream.of(requireNonNullElse(instance.name(), ""), nameInState, id.substring(id.lastIndexOf('/') + 1))
                .flatMap(text -> MachineNames.from(text).stream())
                .findFirst()
                .orElse("instance");
    }
}
