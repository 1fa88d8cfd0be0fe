package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.Xml.fields;
import static io.plimsoll.cloud.aws.Xml.members;

import io.plimsoll.model.group.Machine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Fakes an Auto Scaling group that does the worst that AWS might: it picks the oldest machine the moment that it has
 * too many, lowers its size again for a machine that is already terminating, and rebalances zones in spite of
 * protection.
 */
final class FakeGroup {
    static final String ZONE_A = "eu-west-1a";
    static final String ZONE_B = "eu-west-1b";

    final String name;
    final List<Member> members = new ArrayList<>();
    final Map<String, String> tags = new TreeMap<>();
    final Set<String> suspended = new TreeSet<>();
    final List<Xml.Part> activities = new ArrayList<>();
    final FakeLaunch launch = new FakeLaunch();
    int desired;
    int min;
    int max = 20;
    List<String> zones = List.of(ZONE_A);

    /** Holds further fields of its description, as names and values in turn. */
    Object[] extra = {};

    String policy;
    Xml.Part prediction;
    String schedule;
    String refresh;
    /** The configuration of its own that the instance refresh has, if any. */
    Xml.Part refreshesTo;

    String launchError;
    Duration launchTakes = Duration.ZERO;
    boolean launchesBeforeShrinking;
    int launched;
    boolean capacityRebalance;
    Duration lag = Duration.ZERO;
    private final NavigableMap<Instant, Xml.Part> history = new TreeMap<>();
    private final Clock clock;
    private Instant nextLaunch = Instant.MIN;

    static final class Member {
        final String id;
        final String zone;
        String state = "InService";
        boolean protectedFromScaleIn;
        boolean joins = true;
        boolean terminated;
        /** The status of its spot request, and since when it has had that. */
        String spotStatus;

        Instant spotStatusAt;
        final List<Xml.Part> events = new ArrayList<>();
        Integer weight;

        /** AWS has launched its replacement, and terminates it once that is in service, unless it is protected. */
        Member replacement;

        int version;
        String template;
        String configuration;
        String type;
        String image;

        Member(String id, String zone) {
            this.id = id;
            this.zone = zone;
        }

        boolean counts() {
            return !terminated && !state.matches("Standby|Warmed.*");
        }

        int units() {
            return weight == null ? 1 : weight;
        }

        Machine machine() {
            return new Machine(id, "aws:///" + zone + "/" + id, null, false);
        }
    }

    FakeGroup(String name, Clock clock) {
        this.name = name;
        this.clock = clock;
    }

    /** Adds a machine, and raises the size with it. */
    Member add(String zone) {
        desired++;
        return start(zone);
    }

    List<Member> live() {
        return members.stream().filter(Member::counts).toList();
    }

    /** Launches a machine beyond the desired capacity, as Capacity Rebalancing does. */
    Member launchAheadOf(Member atRisk, String cause) {
        note(null, cause);
        atRisk.replacement = start(atRisk.zone);
        atRisk.replacement.state = "Pending:Wait";
        return atRisk.replacement;
    }

    /** Returns the machines that count towards the desired capacity. */
    private List<Member> counted() {
        return live().stream().filter(member -> member.replacement == null).toList();
    }

    void setDesired(int size) {
        if (size < min || size > max) {
            throw FakeAwsError.invalid(
                    "New SetDesiredCapacity value %d is outside of the group's limits.".formatted(size));
        }
        if (size < desired && launchesBeforeShrinking) {
            launchesBeforeShrinking = false;
            start(emptiest());
        }
        desired = size;
        nextLaunch = clock.instant().plus(launchTakes);
        scaleIn();
    }

    void terminate(Member member, boolean decrement) {
        if (decrement && desired == min) {
            throw FakeAwsError.invalid("Currently, desiredSize equals minSize (%d).".formatted(min));
        }
        desired -= decrement ? 1 : 0;
        kill(member);
        scaleIn();
    }

    void settle(boolean slowDeletions) {
        members.removeIf(member -> member.terminated && !slowDeletions);
        live().stream()
                .filter(member -> member.replacement != null && member.replacement.state.equals("InService"))
                .filter(member -> !member.protectedFromScaleIn)
                .forEach(FakeGroup::kill);
        scaleIn();
        while (counted().size() < desired && !clock.instant().isBefore(nextLaunch)) {
            note(launchError);
            if (launchError == null) {
                start(emptiest());
            } else {
                nextLaunch = clock.instant().plusSeconds(30);
            }
        }
        String fullest = Collections.max(zones, Comparator.comparing(this::inZone));
        if (!suspended.contains("AZRebalance") && inZone(fullest) - inZone(emptiest()) > 1) {
            start(emptiest());
            live().stream()
                    .filter(member -> member.zone.equals(fullest))
                    .findFirst()
                    .ifPresent(FakeGroup::kill);
        }
    }

    /** Records a launch, which failed if there is an error. */
    void note(String error) {
        note(error, "An instance was started in response to a difference between desired and actual capacity.");
    }

    private void note(String error, String cause) {
        activities.add(
                0,
                fields(
                        "Description",
                        "Launching a new EC2 instance",
                        "Cause",
                        cause,
                        "StartTime",
                        clock.instant(),
                        "StatusCode",
                        error == null ? "Successful" : "Failed",
                        "StatusMessage",
                        error));
    }

    /** Returns the newest description that is as old as the lag, or else the oldest. */
    Xml.Part describeLate() {
        history.put(clock.instant(), describe());
        Instant shown = history.floorKey(clock.instant().minus(lag));
        if (shown != null) {
            history.headMap(shown).clear();
        }
        return history.firstEntry().getValue();
    }

    private Xml.Part describe() {
        return new Xml.Part(fields(
                                "AutoScalingGroupName",
                                name,
                                "AutoScalingGroupARN",
                                "arn:aws:autoscaling:eu-west-1:123456789012:autoScalingGroup:" + name.hashCode()
                                        + ":autoScalingGroupName/" + name,
                                "MinSize",
                                min,
                                "MaxSize",
                                max,
                                "DesiredCapacity",
                                desired,
                                "CapacityRebalance",
                                capacityRebalance,
                                "AvailabilityZones",
                                members(zones.stream()),
                                "SuspendedProcesses",
                                members(suspended.stream().map(process -> fields("ProcessName", process))),
                                "Tags",
                                members(tags.entrySet().stream()
                                        .map(tag -> fields("Key", tag.getKey(), "Value", tag.getValue()))),
                                "Instances",
                                members(members.stream()
                                        .map(member -> fields(
                                                "InstanceId",
                                                member.id,
                                                "AvailabilityZone",
                                                member.zone,
                                                "LifecycleState",
                                                member.state,
                                                "WeightedCapacity",
                                                member.weight,
                                                "InstanceType",
                                                member.type,
                                                "ImageId",
                                                member.image,
                                                "LaunchConfigurationName",
                                                member.configuration,
                                                "LaunchTemplate",
                                                member.template == null
                                                        ? null
                                                        : fields(
                                                                "LaunchTemplateId",
                                                                member.template,
                                                                "Version",
                                                                member.version),
                                                "ProtectedFromScaleIn",
                                                member.protectedFromScaleIn))))
                        .markup()
                + launch.inGroup(name).markup()
                + fields(extra).markup());
    }

    private Member start(String zone) {
        Member member = new Member("i-%08x%04d".formatted(name.hashCode(), ++launched), zone);
        member.template = launch.asConfiguration ? null : "lt-" + name;
        member.configuration = launch.asConfiguration ? name : null;
        member.version = launch.version;
        member.type = launch.type;
        member.image = launch.launchedImage();
        members.add(member);
        return member;
    }

    private void scaleIn() {
        List<Member> live = counted();
        int surplus = live.stream().mapToInt(Member::units).sum() - desired;
        for (Member member : live) {
            if (!member.protectedFromScaleIn && member.units() <= surplus) {
                surplus -= member.units();
                kill(member);
            }
        }
    }

    private static void kill(Member member) {
        member.terminated = true;
        member.state = "Terminating:Wait";
    }

    private String emptiest() {
        return Collections.min(zones, Comparator.comparing(this::inZone));
    }

    private long inZone(String zone) {
        return live().stream().filter(member -> member.zone.equals(zone)).count();
    }
}
