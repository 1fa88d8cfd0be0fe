package io.plimsoll.cloud.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.azure.FakeAzure.Reply;
import io.plimsoll.cloud.azure.FakeAzure.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Listings are whole, and stay within the 360 lists a minute that Compute allows a subscription. */
class ScaleSetListerIT extends AzureFixture {

    @Test
    void aHundredScaleSetsInAHundredResourceGroupsLeaveMostOfTheListLimitToOthers() {
        Set<GroupRef> groups = refs(many(100));
        cloud.list(groups);
        azure.requests.clear();

        for (int scan = 0; scan < 12; scan++) {
            time.advance(Duration.ofSeconds(10));
            assertThat(cloud.list(groups).groups()).hasSize(100);
        }

        assertThat(calls(Request::lists) / 2).as("lists a minute").isBetween(50L, 120L);
    }

    @Test
    void amongManyScaleSetsOneThatChangesIsStillReadAtOnce() {
        List<FakeScaleSet> sets = many(30);
        cloud.list(refs(sets));
        FakeScaleSet evicted = sets.get(0);
        FakeScaleSet shrunk = sets.get(1);
        FakeScaleSet replaced = sets.get(2);

        rig.destroy(evicted.name, evicted.running().get(0).id());
        shrunk.countsDeletions = true;
        cloud.remove(ref(shrunk), shrunk.running().get(0).id(), UUID.randomUUID());
        rig.destroy(replaced.name, replaced.running().get(0).id());
        replaced.add().start();

        assertThat(slice(evicted).machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .isEqualTo(evicted.running());
        assertThat(slice(shrunk).target()).isOne();
        assertThat(slice(replaced).machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .isEqualTo(replaced.running());
    }

    @Test
    void aUsedUpRateLimitPausesEveryListThatCountsAgainstIt() {
        List<FakeScaleSet> sets = many(3);
        azure.fault = request -> request.verb().equals("virtualMachines")
                ? new Reply(
                        429,
                        "{}",
                        Map.of(
                                "Retry-After",
                                "60",
                                "x-ms-ratelimit-remaining-resource",
                                "Microsoft.Compute/HighCostGetVMScaleSet3Min;0"))
                : null;
        cloud.list(refs(sets));
        assertThat(calls(request -> request.verb().equals("virtualMachines"))).isOne();

        time.advance(Duration.ofMinutes(1));
        azure.requests.clear();
        azure.fault = request -> request.lists() ? Reply.error(429, "TooManyRequests", "Later.") : null;
        cloud.list(refs(sets));
        assertThat(calls(Request::lists)).isOne();
    }

    @Test
    void aScaleSetThatAListLeavesOutIsNotTakenForDeleted() {
        FakeScaleSet set = azure.scaleSet("g", 2);
        azure.fault = request -> request.verb().equals("virtualMachineScaleSets") ? Reply.ok("{\"value\": []}") : null;

        assertThat(slice(set).machines()).hasSize(2);
    }

    @Test
    void anInstanceThatAListLeavesOutIsNotTakenForDeleted() {
        FakeScaleSet set = azure.scaleSet("g", 3);
        listed(set);
        set.vms.get(1).unlisted = true;

        assertThat(whyNotListed(set)).contains("incomplete", "g_1");
        assertThat(failureOf(() -> grow(set, 2, 2)).message()).contains("incomplete");

        set.vms.remove(1);
        assertThat(slice(set).machines()).hasSize(2);
    }

    private List<FakeScaleSet> many(int count) {
        azure.pageSize = 50;
        List<FakeScaleSet> sets = IntStream.range(0, count)
                .mapToObj(i -> azure.scaleSet("s" + i, 2))
                .toList();
        sets.forEach(set -> set.resourceGroup = "of-" + set.name);
        return sets;
    }

    private static Set<GroupRef> refs(List<FakeScaleSet> sets) {
        return sets.stream().map(AzureFixture::ref).collect(Collectors.toSet());
    }

    @Test
    void aCapacityThatIsWronglyGivenAsZeroHidesNoInstanceAndLowersNothing() {
        FakeScaleSet set = azure.scaleSet("g", 3);
        set.capacity = 0;

        assertThat(slice(set).machines()).hasSize(3);
        grow(set, slice(set).target(), 1);

        assertThat(set.capacity).isEqualTo(4);
    }

    @Test
    void aScaleSetThatStaysEmptyIsAskedForItsInstancesOnce() {
        FakeScaleSet set = azure.scaleSet("g", 0);

        for (int scan = 0; scan < 3; scan++) {
            listed(set);
            time.advance(Duration.ofMinutes(6));
        }

        assertThat(calls(request -> request.verb().equals("virtualMachines"))).isOne();
    }
}
