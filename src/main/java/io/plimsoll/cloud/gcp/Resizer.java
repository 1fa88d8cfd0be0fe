package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.Operation;
import com.google.cloud.compute.v1.PerInstanceConfig;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Changes the size of managed instance groups. It only ever creates and deletes VMs by name, so no ordering of events
 * lets Compute Engine choose a victim, and no request does harm when it is repeated.
 *
 * <p>Each attempt has a request id of its own. Under a used one, Google would answer with the earlier attempt's failure.
 */
record Resizer(Compute compute) {
    private static final int MOST_IN_A_REQUEST = 1000;
    private static final int MOST_WAITS = 10;

    void grow(Mig mig, GrowRequest request) {
        int missing = request.fromSize() + request.count() - mig.manager().getTargetSize();
        // What is left over the limit is planned again, once the engine sees that the target rose by less.
        int count = Math.min(MOST_IN_A_REQUEST, Math.min(request.count(), missing));
        if (count > 0) {
            List<PerInstanceConfig> vms = VmNames.next(mig, request.id(), count).stream()
                    .map(name -> PerInstanceConfig.newBuilder().setName(name).build())
                    .toList();
            finish(mig.link(), calls(mig.link()).create(mig.link(), vms, UUID.randomUUID()));
        }
    }

    void remove(Mig mig, Member member) {
        if (member.state() == Member.State.UNKNOWN) {
            throw CloudException.refused(member.name() + " is in the unknown state '" + member.action() + "'.");
        }
        if (member.counted()) {
            delete(mig.link(), List.of(member.reference()));
        }
    }

    void cancelUnfilled(Mig mig) {
        // Names and URLs cannot be mixed in a request.
        Map<Boolean, List<String>> batches = mig.members(Member.State.UNFILLED).stream()
                .limit(MOST_IN_A_REQUEST)
                .collect(Collectors.groupingBy(
                        member -> member.vm() == null, Collectors.mapping(Member::reference, Collectors.toList())));
        boolean wrote = false;
        for (List<String> batch : batches.values()) {
            try {
                delete(mig.link(), batch);
            } catch (CloudException failure) {
                throw wrote ? inDoubt("Only some of the unfilled target was given up.", failure) : failure;
            }
            wrote = true;
        }
    }

    private void delete(Link mig, List<String> vms) {
        finish(mig, calls(mig).delete(mig, vms, UUID.randomUUID()));
    }

    /** Until its operation is done, a write need not show in listings, and may yet fail. */
    private void finish(Link mig, Operation begun) {
        Operation operation = begun;
        try {
            for (int waits = 0; operation.getStatus() != Operation.Status.DONE; waits++) {
                if (waits == MOST_WAITS) {
                    throw CloudException.refused("Its operation is still " + operation.getStatus() + ".");
                }
                operation = calls(mig).await(mig, Names.RESOURCE.valid(begun.getName()));
            }
        } catch (CloudException unfinished) {
            throw inDoubt("Google took the request on, and its outcome is not known.", unfinished);
        }
        if (operation.hasError() || operation.getHttpErrorStatusCode() >= 400) {
            throw new CloudException(Failures.of(operation));
        }
    }

    private MigCalls calls(Link mig) {
        return compute.in(mig.location());
    }

    private static CloudException inDoubt(String what, CloudException cause) {
        return new CloudException(CloudFailure.of(
                Kind.UNKNOWN_OUTCOME, what + " " + cause.failure().message()));
    }
}
