package io.plimsoll.api.write;

import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.registry.OnDemandListings;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.nodegroup.SavedGroup;
import io.plimsoll.whatif.simulation.SimulationInput;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Completes a dry run's input for a group that the latest snapshot has no listing of. */
@Component
record NewGroupInput(OnDemandListings listings, StoredPrices prices) {
    /** @param groups the settings of all the cluster's groups, with the written one */
    SimulationInput withListedAndPriced(SimulationInput latest, List<GroupSettings> groups, SavedGroup written) {
        RegisteredGroup group = written.resource();
        CloudView listed = listings.list(written, latest.snapshot().now());
        return prices.addTo(latest.withSettings(group.cluster(), groups, Map.of(group.id(), listed)), group);
    }
}
