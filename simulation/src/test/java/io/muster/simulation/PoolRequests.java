package io.muster.simulation;

import io.muster.core.api.PoolStatus;
import io.muster.core.lifecycle.Machine;
import io.muster.core.reconcile.Member;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.core.spec.RolloutAction;
import io.muster.simulation.clouds.Troubles;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The storm's requests for a pool, and the mishaps of its members. */
public final class PoolRequests {
    public static final String POOL = "web";

    /** A claimed or forgotten machine stays, and MAAS has few nodes. */
    private static final int MOST_TAKEN_OUT = 4;

    private static final int MOST_MEMBERS = 4;
    private static final List<String> IMAGES =
            List.of("first", "first", "second", "second", "third", Guests.BROKEN_IMAGE, Troubles.NO_SUCH_IMAGE);
    private static final List<String> WITH_SURGE = List.of(
            "maxSurge: 1", "maxSurge: 1", "maxSurge: 2, maxUnavailable: 1", "maxSurge: 50%, maxUnavailable: 25%");
    private static final List<String> WITHOUT_SURGE =
            List.of("maxSurge: 0, maxUnavailable: 1", "maxSurge: 0, maxUnavailable: 50%");
    private static final List<String> EXTRAS = List.of(
            "zone: 2",
            "zone: 2",
            "zone: [1, 2], spread: true",
            "zone: 2, labels: {tier: web}",
            "zone: 2, maxAge: 4m",
            "zone: 2, protect: true",
            "zone: 1");

    private final Installation muster;
    private final World world;
    private final CloudKind home;
    private final String ready;
    private final String volumes;
    private String image = "first";
    private int takenOut;

    PoolRequests(Installation muster) {
        this.muster = muster;
        world = muster.world;
        home = muster.accounts.get(0).cloud;
        ready = world.chance(0.7) ? ", ready: {tcp: 22, within: 40s}" : "";
        volumes = world.chance(0.1) && !home.id().equals("maas")
                ? ", volumes: [{name: data, sizeGb: 1, keep: true}]"
                : "";
        muster.services.guests = muster.guests::check;
    }

    /** Like the storm, a run has only some kinds. */
    List<Runnable> draw() {
        List<Runnable> kinds = new ArrayList<>(List.of(this::apply, this::waitAWhile, this::waitAWhile));
        Stream.<Runnable>of(
                        this::apply,
                        this::scale,
                        this::claim,
                        this::rollout,
                        this::command,
                        this::crashGuests,
                        this::protectOne,
                        this::destroyAndComeBack)
                .filter(any -> world.chance(0.6))
                .forEach(kinds::add);
        return kinds;
    }

    /** A spec that works, with nothing that would keep a member from following it. */
    Request.Apply sound(String itsImage, int count) {
        // A kept volume may be in either zone.
        return pool(
                itsImage,
                "count: %d, zone: %s, heal: {after: 30s}, rollout: {%s}"
                        .formatted(count, volumes.isEmpty() ? "2" : "[2, 1]", anyLimits()));
    }

    /** Ends a pause, a brake, any member's protection and any stop, and retries members if its status asks for that. */
    void doAsAdvised() {
        PoolStatus status = muster.log.poolStatus(POOL).orElseThrow();
        if (status.state() == PoolStatus.State.PAUSED || status.state() == PoolStatus.State.BRAKED) {
            muster.operator.command(new Request.Rollout(POOL, RolloutAction.RESUME));
        }
        for (Machine member : members()) {
            Member seen = Member.of(member);
            if (seen.place().pinned()) {
                setProtected(member, false);
            } else if (seen.is(Member.Condition.STOPPED)) {
                muster.operator.command(new Request.Power(member.name(), null, PowerAction.START));
            } else if (seen.is(Member.Condition.DOWN) && status.why().contains("`muster retry --pool")) {
                muster.operator.retry(member.name());
            }
        }
    }

    /** Protects one member, or ends that, by applying what it has. */
    private void setProtected(Machine member, boolean wanted) {
        muster.operator.command(new Request.Apply(List.of(new Request.Wanted(
                member.name(),
                member.latestOrder().fleet(),
                member.latestOrder().spec().withProtect(wanted)))));
    }

    private List<Machine> members() {
        return muster.log.machines().stream()
                .filter(machine -> Member.poolOf(machine).isPresent())
                .toList();
    }

    private void apply() {
        boolean isNew = muster.log.poolStatus(POOL).isEmpty();
        if (isNew && volumes.isEmpty() && world.chance(0.15)) {
            muster.operator.command(
                    Specs.fleet("{name: %s, count: 2, zone: 2, %s}".formatted(POOL, Specs.needed(home, image))));
            waitAWhile();
        }
        image = world.chance(isNew ? 0.15 : 0.7) ? world.pick(IMAGES) : image;
        String count = isNew || world.chance(0.3) ? "count: " + world.random.nextInt(1, MOST_MEMBERS + 1) + ", " : "";
        String heal = world.pick(List.of("{after: 30s}", "{after: 30s}", "{after: 2m, atMost: 100%}", "false"));
        muster.operator.command(pool(
                image,
                count
                        + world.pick(EXTRAS)
                        + overflow()
                        + ", heal: %s, rollout: {%s, brakeAfter: %d}"
                                .formatted(heal, anyLimits(), world.random.nextInt(1, 4))));
    }

    private String overflow() {
        CloudKind other = muster.accounts.get(muster.accounts.size() - 1).cloud;
        if (!volumes.isEmpty() || world.chance(0.5)) {
            return "";
        }
        String entry = other.equals(home)
                ? "zone: 3"
                : "<<: {size: null, network: null, sshKey: null}, " + Specs.needed(other, image);
        return ", overflowAfter: 20s, overflow: [{" + entry + "}]";
    }

    private String anyLimits() {
        return world.pick(!volumes.isEmpty() || world.chance(0.3) ? WITHOUT_SURGE : WITH_SURGE);
    }

    private Request.Apply pool(String itsImage, String keys) {
        return Specs.fleet(
                "pools: [{name: %s, %s, %s%s%s}]".formatted(POOL, Specs.needed(home, itsImage), keys, ready, volumes));
    }

    /** A roll takes several builds, and most blows come sooner than that. */
    private void waitAWhile() {
        world.time.run(world.upToSeconds(45));
    }

    private void scale() {
        muster.operator.command(new Request.Scale(POOL, world.random.nextInt(MOST_MEMBERS + 1)));
    }

    /** Several at the same moment, by both ways, and perhaps with a scale among them. */
    private void claim() {
        for (int claims = world.random.nextInt(1, 4); claims > 0 && takenOut < MOST_TAKEN_OUT; claims--) {
            takenOut += muster.log
                            .poolStatus(POOL)
                            .filter(status -> status.available() > 0)
                            .isPresent()
                    ? 1
                    : 0;
            if (world.chance(0.3)) {
                takenOut++;
                muster.operator.publishClaim(POOL);
            } else {
                muster.operator.command(new Request.Claim(
                        POOL, Map.of("job", world.newId("job")), world.chance(0.5) ? Duration.ofMinutes(1) : null));
            }
            if (world.chance(0.2)) {
                scale();
            }
        }
    }

    private void rollout() {
        muster.operator.command(new Request.Rollout(
                POOL, world.chance(0.3) ? RolloutAction.RESUME : world.pick(List.of(RolloutAction.values()))));
    }

    private void command() {
        String name = PoolNames.member(POOL, world.random.nextInt(1, MOST_MEMBERS + 2));
        List<Request> commands = new ArrayList<>(List.of(
                new Request.Destroy(name, null), new Request.Retry(name, null), new Request.Ready(name, null, false)));
        Stream.of(PowerAction.values()).forEach(action -> commands.add(new Request.Power(name, null, action)));
        muster.operator.command(
                world.chance(0.05) && takenOut++ < MOST_TAKEN_OUT
                        ? new Request.Forget(name, null, true)
                        : world.pick(commands));
    }

    private void crashGuests() {
        if (world.chance(0.3)) {
            muster.guests.cutOffUntil = world.now().plus(world.upToSeconds(200));
        } else {
            muster.resources()
                    .filter(each -> each.isInstance() && world.chance(0.3))
                    .forEach(muster.guests.crashed::add);
        }
    }

    private void protectOne() {
        if (!members().isEmpty()) {
            setProtected(world.pick(members()), world.chance(0.6));
        }
    }

    private void destroyAndComeBack() {
        if (world.chance(0.3)) {
            muster.operator.command(new Request.DestroyPool(POOL));
            world.time.run(world.upToSeconds(10));
            muster.operator.command(sound("second", 2));
        }
    }
}
