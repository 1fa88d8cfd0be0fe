package io.plimsoll.planning.state;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.planning.template.ResolvedTemplate;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** Reads what is remembered of a slice, as far as it still holds. */
record SliceMemoryReader(Snapshot snapshot, GroupState group, Slice listed) {
    /** Returns the stored memory, less what a new definition, a cleared back-off or age has made invalid. */
    SliceMemory validMemory(String key) {
        Instant now = snapshot.now();
        String definition = fingerprint();
        SliceMemory known = snapshot.memory().slices().get(key);
        if (known == null) {
            return SliceMemory.blank(definition);
        }
        known = known.withMigratedFingerprint(definition);
        if (!known.fingerprint().equals(definition)) {
            // Kubernetes dates nodes in whole seconds.
            return known.redefined(definition, now.truncatedTo(ChronoUnit.SECONDS));
        }
        Instant clearedAt = group.backoffClearedAt();
        Backoff backoff = known.backoff();
        // An earlier release stored back-offs without an end.
        if (backoff != null && (backoff.until() == null || !backoff.since().isAfter(clearedAt))) {
            known = known.withBackoff(null);
        }
        SliceMemory.TemplateCorrection correction = known.correction();
        if (correction != null
                && (!correction.at().isAfter(clearedAt)
                        || now.isAfter(correction.at().plus(ResolvedTemplate.LEARNT_TEMPLATE_TTL)))) {
            known = known.withCorrection(null);
        }
        return known;
    }

    private String fingerprint() {
        NodeTemplate registered = group.settings().template();
        String text = String.join(
                "\n",
                listed.definition().fingerprint(),
                registered.allocatable().amounts().toString(),
                registered.labels().toString(),
                String.valueOf(registered.taints()));
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
