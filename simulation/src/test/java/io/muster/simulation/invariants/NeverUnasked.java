package io.muster.simulation.invariants;

import io.muster.clouds.maas.MaasOptions;
import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.spec.MachineSpec;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Resource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What has once been provisioned is deleted only on a wish, and never under protection. Every delete is in history. It
 * keeps its own account of the wishes, and asks the fold for no warrant or stage.
 */
public final class NeverUnasked extends Invariant {
    private final Map<String, Life> lives = new HashMap<>();
    private final Map<String, MachineSpec> specs = new HashMap<>();
    private final Set<String> destroyedUids = new HashSet<>();
    private final Set<String> deleted = new TreeSet<>();
    private final Set<String> logged = new HashSet<>();

    /** One attempt, as its events tell it. */
    private static final class Life {
        String uid;
        MachineSpec builtFrom;
        /** Null until it is provisioned. */
        String instanceId;

        boolean open = true;
        boolean lost;
        boolean partsMayGo;
        boolean allMayGo;
    }

    public NeverUnasked(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> note(event));
        muster.accounts.forEach(account -> account.project.onDelete = account.project.onDelete.andThen(this::mayGo));
    }

    public void historyHasEveryDelete() {
        muster.unlogged.forEach(this::noteDelete);
        deleted.forEach(each -> require(logged.contains(each), () -> "no delete of " + each + " is in history"));
    }

    private void mayGo(Resource resource) {
        String token = Objects.requireNonNullElse(resource.removedAs, resource.token);
        Life life = lives.get(token);
        boolean swept = resource.isInstance() && resource.swept;
        deleted.add(swept ? token + " " + resource.id : token);
        if (life == null || life.instanceId == null || destroyedUids.contains(life.uid) || isOfTwin(resource, life)) {
            return;
        }
        require(
                life.allMayGo || (life.partsMayGo && resource.kind == Resource.Kind.PART),
                () -> "Muster deleted " + resource + ", and nobody had asked for that");
    }

    private boolean isOfTwin(Resource resource, Life life) {
        return muster.accounts.stream()
                .flatMap(account -> account.project.of(resource.token))
                .filter(each -> each.isInstance() && (each.equals(resource) || resource.equals(each.disk)))
                .anyMatch(instance -> !instance.id.equals(life.instanceId));
    }

    private void note(Event event) {
        noteDelete(event);
        Fact fact = event.fact();
        if (fact instanceof Wish wish) {
            note(event.uid(), wish);
        } else if (fact instanceof Report.AttemptStarted started) {
            begin(event.uid(), started.token());
        } else if (fact instanceof Report.AdoptionStarted started) {
            begin(event.uid(), started.token());
        } else if (fact instanceof Report.ProvisionSucceeded succeeded) {
            Life life = lives.get(succeeded.token());
            life.instanceId = succeeded.instance().id();
        } else if (fact instanceof Report.ProvisionFailed failed
                && failed.failure().during() == Activity.RUN) {
            lives.get(failed.token()).lost = true;
        } else if (fact instanceof Report.InstanceFound found) {
            Life life = lives.get(found.token());
            life.lost = false;
            life.partsMayGo = false;
            life.allMayGo = asksForOtherStorage(life, specs.get(life.uid));
        } else if (fact instanceof Report.DeleteStarted started
                && !started.swept()
                && started.reason() != DeleteReason.DESTROY_VOLUME) {
            // A destroy takes up again the attempts that protection had spared.
            lives.get(started.token()).open = true;
        } else if (fact instanceof Report.AttemptClosed closed) {
            lives.get(closed.token()).open = false;
        }
    }

    private void begin(String uid, String token) {
        Life life = new Life();
        life.uid = uid;
        life.builtFrom = specs.get(uid);
        lives.put(token, life);
    }

    private void note(String uid, Wish wish) {
        MachineSpec before = specs.get(uid);
        if (wish instanceof Wish.DestroyRequested) {
            noteDestroy(uid);
            return;
        }
        if (wish instanceof Wish.ProvisionRequested request) {
            specs.put(uid, request.spec());
            Optional.ofNullable(request.replaces()).ifPresent(this::noteDestroy);
            // Of a pool's specs, only one that it gives in order to heal asks for another instance.
            if (request.member() != null && !request.cause().isRule(PoolRule.HEAL)) {
                return;
            }
        }
        MachineSpec after = specs.get(uid);
        if (!(wish instanceof Wish.ProvisionRequested || wish instanceof Wish.RetryRequested)) {
            return;
        }
        for (Life life : lives.values()) {
            if (life.open && life.uid.equals(uid)) {
                life.partsMayGo |= life.lost;
                life.allMayGo |=
                        (life.lost && !before.protect() && !after.protect()) || asksForOtherStorage(life, after);
            }
        }
    }

    private void noteDestroy(String uid) {
        if (!specs.get(uid).protect()) {
            destroyedUids.add(uid);
        }
    }

    /** MAAS changes storage only on a node that has been handed back, so to ask for the one is to ask for the other. */
    private static boolean asksForOtherStorage(Life life, MachineSpec wanted) {
        return !wanted.protect()
                && life.builtFrom.build().options() instanceof MaasOptions former
                && wanted.build().options() instanceof MaasOptions options
                && !former.deploy()
                && options.storage() != null;
    }

    private void noteDelete(Event event) {
        if (event.fact() instanceof Report.DeleteStarted started) {
            logged.add(started.token());
            logged.add(started.token() + " " + started.instanceId());
        }
    }
}
