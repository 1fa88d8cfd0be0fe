package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.ManagedInstance;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A managed instance group with all its members, as read at one time. */
record Mig(Link link, InstanceGroupManager manager, List<Member> members) {
    /** Reads the members of a group that has just been read. */
    static Mig read(Compute compute, Link link, InstanceGroupManager manager) {
        Mig mig = withMembers(compute, link, manager);
        if (mig.whole()) {
            return mig;
        }
        // It may have shrunk between the two reads.
        Mig again = withMembers(compute, link, compute.in(link.location()).get(link));
        if (again.whole()) {
            return again;
        }
        throw new CloudException(CloudFailure.of(
                Kind.THROTTLED,
                "Compute Engine lists %d of the %d members of %s."
                        .formatted(again.members.size(), again.manager.getTargetSize(), link.name())));
    }

    static Mig read(Compute compute, Link link) {
        return read(compute, link, compute.in(link.location()).get(link));
    }

    List<Member> members(Member.State state) {
        return members.stream().filter(member -> member.state() == state).toList();
    }

    /** Only when nothing that was asked for is still untried, so that an old failure is not held against a new request. */
    Optional<CloudFailure> launchFailure() {
        List<Member> unfilled = members(Member.State.UNFILLED);
        return unfilled.stream().anyMatch(member -> member.failure() == null)
                ? Optional.empty()
                : unfilled.stream()
                        .flatMap(member -> Stream.ofNullable(member.failure()))
                        .findFirst();
    }

    private boolean whole() {
        return !manager.getStatus().getIsStable()
                || members.stream()
                                .filter(member -> member.state() != Member.State.LEAVING)
                                .count()
                        >= manager.getTargetSize();
    }

    private static Mig withMembers(Compute compute, Link link, InstanceGroupManager manager) {
        List<ManagedInstance> entries = compute.in(link.location()).members(link);
        return new Mig(
                link,
                manager,
                entries.stream().map(entry -> Member.of(entry, manager)).toList());
    }
}
