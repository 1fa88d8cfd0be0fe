package io.plimsoll.sandbox;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Simulates one cloud account, for use from one thread. Machines launch and join only during {@link #tick}. */
public final class SandboxCloud implements Provider {
    private final Map<Settings, List<SandboxSlice>> groups = new LinkedHashMap<>();

    /** Names a group of this cloud. */
    public record Settings(String group) implements ProviderSettings {
        @Override
        public String scope(UUID clusterId) {
            return "sandbox";
        }

        @Override
        public boolean suppliesBounds() {
            return false;
        }
    }

    public Settings addGroup(String name, List<SandboxSlice> slices) {
        Settings settings = new Settings(name);
        groups.put(settings, slices);
        return settings;
    }

    public void tick() {
        groups.values().forEach(slices -> slices.forEach(SandboxSlice::tick));
    }

    @Override
    public GroupListing list(Set<GroupRef> asked) {
        return GroupListing.of(asked.stream()
                .filter(group -> !slices(group).isEmpty())
                .collect(Collectors.toMap(
                        Function.identity(),
                        group -> new CloudGroup(
                                        slices(group).stream()
                                                .map(SandboxSlice::listing)
                                                .toList(),
                                        slices(group).get(0).bounds(),
                                        null,
                                        slices(group).get(0).hazards(),
                                        slices(group).get(0).options())
                                .withReplacement(slices(group).get(0).replacement()))));
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        slice(group, request.slice()).raise(request.count());
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        slices(group).forEach(slice -> slice.delete(machineId));
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        slice(group, slice).trimUnfilled();
    }

    @Override
    public void protect(GroupRef group, String slice, List<String> machineIds, boolean on) {
        slice(group, slice).protect(machineIds, on);
    }

    private List<SandboxSlice> slices(GroupRef group) {
        ProviderSettings named =
                group.settings() instanceof SandboxAccount.Group inAccount ? inAccount.inCloud() : group.settings();
        return named instanceof Settings settings ? groups.getOrDefault(settings, List.of()) : List.of();
    }

    private SandboxSlice slice(GroupRef group, String name) {
        return slices(group).stream()
                .filter(slice -> slice.listing().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new CloudException(
                        CloudFailure.of(CloudFailure.Kind.REFUSED, "There is no slice " + name + ".")));
    }
}
