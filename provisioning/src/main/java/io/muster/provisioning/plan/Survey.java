package io.muster.provisioning.plan;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Unmanaged;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Machine;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.NamedNodes;
import io.muster.provisioning.observing.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One look at one account, for one question. Its calls grow with the distinct specs and images, and not with the machines. */
final class Survey {
    /** The account's own work shares its pacing, and must not starve. */
    private static final int CALLS_AT_ONCE = 4;

    private static final System.Logger LOG = System.getLogger(Survey.class.getName());

    private static final CloudError OUT_OF_TIME = Finding.TIMEOUT.error(Operation.OBSERVE, "The plan's time ran out.");

    private final Question question;
    private final Cloud cloud;
    private final Ownership ownership;
    private final Vault vault;
    private final Executor threads;
    private final SurveyResults results = new SurveyResults();
    private final AtomicInteger nextLookup = new AtomicInteger();

    Survey(Question question, Surveyor.Connection account, Executor threads) {
        this.question = question;
        cloud = account.cloud();
        ownership = new Ownership(question.installation(), account.index());
        vault = account.vault();
        this.threads = threads;
    }

    /** Completes when its last call has ended, which may be after {@link #close}. */
    CompletableFuture<Void> start(Supplier<List<Machine>> running) {
        if (question.console() != null) {
            return run(() -> running.get()
                    .forEach(machine -> results.console(vault.seal(new Inspection(cloud, results).console(machine)))));
        }
        if (question.unmanaged()) {
            return run(this::listUnmanaged);
        }
        return run(cloud::identity)
                .thenCompose(loggedIn -> CompletableFuture.allOf(
                        run(() -> new Inspection(cloud, results).lookAt(running.get())),
                        run(cloud::forgetLookups)
                                .thenCompose(forgotten -> lookUpAll())
                                .thenCompose(found -> run(this::measure))));
    }

    /** Starts no more calls. Those under way are not interrupted, since the account's worker may share their answers. */
    Answer close() {
        return results.close(question.id());
    }

    private void listUnmanaged() {
        cloud.identity();
        List<Adoption.Candidate> all = Ownership.adoption(cloud).all();
        Set<String> taken = ownership.taken(all).keySet();
        List<Unmanaged> free = all.stream()
                .filter(each -> !taken.contains(each.id()))
                .limit(RequestReader.MAX_MACHINES)
                .map(each -> new Unmanaged(
                        each.id(),
                        each.name(),
                        each.state(),
                        each.installation() != null,
                        each.installation() == null ? null : each.madeFor()))
                .toList();
        results.unmanaged(new Unmanaged.Page(
                question.account(),
                free,
                taken.stream().limit(RequestReader.MAX_MACHINES).toList()));
    }

    private CompletableFuture<Void> lookUpAll() {
        return CompletableFuture.allOf(Stream.generate(() -> run(this::lookUpRest))
                .limit(Math.min(CALLS_AT_ONCE, question.lookups().size()))
                .toArray(CompletableFuture<?>[]::new));
    }

    private void lookUpRest() {
        for (int index = nextLookup.getAndIncrement();
                index < question.lookups().size() && !results.isOver();
                index = nextLookup.getAndIncrement()) {
            Question.Lookup lookup = question.lookups().get(index);
            prospect(index, lookup).ifPresent(result -> {
                Placement placement = requireNonNullElse(result.placement(), lookup.placement());
                boolean lacksSize = cloud.sizes().isPresent()
                        && lookup.spec().choices().hardware() != null
                        && result.error() != null;
                List<Runnable> checks = lookup.spec().adopt() != null || lacksSize
                        ? List.of()
                        : cloud.nameChecks(lookup.spec(), placement);
                // This stands if time runs out during the checks.
                results.add(result.with(checks.isEmpty() ? List.of() : List.of(OUT_OF_TIME)));
                results.add(result.with(failures(checks, result.error())));
            });
        }
    }

    /** Empty if the account itself is in trouble. */
    private Optional<Answer.Result> prospect(int index, Question.Lookup lookup) {
        try {
            MachineSpec spec = lookup.spec();
            if (spec.adopt() != null) {
                Adoption.Found found = ownership.claimable(Ownership.adoption(cloud), spec.adopt(), null);
                return Optional.of(new Answer.Result(
                        index,
                        null,
                        found.launch().imageId(),
                        Map.of(),
                        List.of(),
                        null,
                        found.launch().placement(),
                        found.traits()));
            }
            Placement asked = lookup.placement();
            Placement placement = cloud.sizes()
                    .filter(any -> spec.choices().hardware() != null && asked.size() == null)
                    .map(sizes -> new Placement(
                            sizes.choose(spec.with(spec.choices().onlyIn(asked.zone())))
                                    .get(0),
                            asked.zone(),
                            asked.network()))
                    .orElse(asked);
            NamedNodes.Prospect prospect = cloud.namedNodes()
                    .map(nodes -> nodes.prospect(spec, placement))
                    .orElseGet(() -> new NamedNodes.Prospect(cloud.resolve(spec, placement), List.of()));
            Launch launch = prospect.launch();
            return Optional.of(new Answer.Result(
                    index,
                    null,
                    launch.imageId(),
                    launch.demand(),
                    prospect.nodes(),
                    null,
                    placement.equals(asked) ? null : placement,
                    null));
        } catch (CloudException e) {
            if (SurveyResults.isFault(e.error())) {
                results.fault(e.error());
                return Optional.empty();
            }
            return Optional.of(new Answer.Result(index, e.error(), null, Map.of(), List.of(), null));
        }
    }

    private List<CloudError> failures(List<Runnable> checks, @Nullable CloudError known) {
        List<CloudError> failures = new ArrayList<>();
        for (Runnable check : checks) {
            if (results.isOver()) {
                failures.add(OUT_OF_TIME);
                break;
            }
            try {
                check.run();
            } catch (CloudException e) {
                if (SurveyResults.endsSurvey(e.error())) {
                    results.fault(e.error());
                }
                if (Stream.concat(Stream.ofNullable(known), failures.stream()).noneMatch(e.error()::repeats)) {
                    failures.add(e.error());
                }
            }
        }
        return failures;
    }

    private void measure() {
        Set<String> resources = results.demanded();
        results.measured(resources.isEmpty() ? Map.of() : cloud.headroom(resources));
    }

    private CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        if (!results.isOver()) {
                            work.run();
                        }
                    } catch (CloudException e) {
                        results.fault(e.error());
                    } catch (RuntimeException e) {
                        LOG.log(System.Logger.Level.ERROR, "A look at account " + question.account() + " failed", e);
                        results.fault(Finding.BUG.error(
                                Operation.OBSERVE,
                                "The provisioner failed with " + e.getClass().getSimpleName() + "."));
                    }
                },
                threads);
    }
}
