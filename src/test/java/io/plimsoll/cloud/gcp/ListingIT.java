package io.plimsoll.cloud.gcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.gcp.FakeGoogle.Reply;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListingIT extends OnFakeGoogle {
    private final Set<GroupRef> fleet = new HashSet<>();

    @Test
    void threeHundredStableGroupsInThreeZonesCostSixCallsARefresh() {
        for (String zone : List.of("b", "c", "d")) {
            fleet(REGION + "-" + zone, 100);
        }
        GroupListing first = cloud.list(fleet);
        calls();

        assertThat(cloud.list(fleet)).isEqualTo(first);

        assertThat(first.groups()).hasSize(300);
        assertThat(google.takeRequests())
                .hasSize(6)
                .filteredOn(request -> request.verb().equals("instances"))
                .hasSize(3)
                .allMatch(request -> request.query().get("fields").equals("items(id,name),nextPageToken"));
    }

    @Test
    void aMemberThatWasSwappedBetweenRefreshesIsSeenThoughTheGroupLooksTheSame() {
        FakeMig mig = fleet(ZONE, 6).get(0);
        cloud.list(fleet);

        mig.entries.remove(0);
        mig.launch(mig.add("unusual-name"));
        calls();

        assertThat(machines(mig)).isEqualTo(mig.machines());
        assertThat(calls()).containsOnlyOnce("listManagedInstances");
    }

    @Test
    void aMemberThatWasAbandonedAndReplacedIsSeen() {
        FakeMig mig = fleet(ZONE, 6).get(0);
        cloud.list(fleet);

        compute.mig("unregistered", ZONE).entries.add(mig.entries.remove(0));
        mig.running(1);

        assertThat(machines(mig)).isEqualTo(mig.machines());
    }

    @Test
    void membersAreReadAgainInTimeWhateverTheListsShow() {
        fleet(ZONE, 6);
        cloud.list(fleet);
        time.advance(Duration.ofMinutes(20));
        calls();

        cloud.list(fleet);

        assertThat(calls()).filteredOn("listManagedInstances"::equals).hasSize(6);
    }

    @Test
    void withoutThePermissionToListVmsEachGroupIsAsked() {
        FakeMig mig = fleet(ZONE, 6).get(0);
        google.on("instances", Reply.error(403, "forbidden", "Required 'compute.instances.list' permission"));
        cloud.list(fleet);
        calls();

        assertThat(machines(mig)).isEqualTo(mig.machines());
        assertThat(calls())
                .containsOnlyOnce("instances")
                .filteredOn("listManagedInstances"::equals)
                .hasSize(6);
    }

    @Test
    void aFleetThatIsTooLargeForOneRefreshIsCompletedByTheNext() {
        fleet(ZONE, 20);
        AtomicInteger allowed = new AtomicInteger();
        google.on(request -> allowed.decrementAndGet() < 0, request -> GoogleRig.RATE_LIMIT);

        List<GroupListing> rounds = Stream.generate(() -> {
                    allowed.set(30);
                    return cloud.list(fleet);
                })
                .limit(2)
                .toList();

        assertThat(rounds.get(0).failures())
                .isNotEmpty()
                .hasSize(20 - rounds.get(0).groups().size());
        assertThat(rounds.get(1).groups()).hasSize(20);
    }

    @Test
    void aProviderIdHasTheProjectsIdThoughAUrlHasItsNumber() {
        FakeMig mig = fleet(ZONE, 1).get(0);
        google.on(
                request -> request.verb().equals("listManagedInstances"),
                request -> new Reply(200, google.serve(request).body().replace(FakeGoogle.PROJECT, "123456789")));

        assertThat(machines(mig)).isEqualTo(mig.machines());
    }

    @Test
    void anEmptyGroupCostsNoCallOfItsOwn() {
        FakeMig mig = compute.mig("g", ZONE);
        slice(mig);
        calls();

        assertThat(slice(mig).machines()).isEmpty();
        assertThat(calls()).containsExactly("instanceGroupManagers");
    }

    @ParameterizedTest
    @ValueSource(strings = {ZONE, REGION})
    void everyPageIsRead(String location) {
        compute.pageSize = 2;
        FakeMig last = fleet(location, 5).get(4).running(3);

        assertThat(machines(last)).hasSize(5).isEqualTo(last.machines());
        assertThat(cloud.discover()).hasSize(5);
    }

    @Test
    void aPageThatFailsFailsItsGroupAndNoOther() {
        compute.pageSize = 2;
        List<FakeMig> migs = fleet(ZONE, 2);
        migs.get(1).running(1);
        google.on(
                request -> request.query().containsKey("pageToken"),
                request -> Reply.error(500, "backendError", "Internal error."));

        GroupListing listing = cloud.list(fleet);

        assertThat(listing.groups()).containsOnlyKeys(ref(migs.get(0)));
        assertThat(listing.failures()).isEqualTo(Map.of(ref(migs.get(1)), "Internal error."));
    }

    @Test
    void aZoneThatFailsIsAskedOnceAndHarmsNoOther() {
        FakeMig healthy = fleet(ZONE, 1).get(0);
        fleet(REGION + "-c", 3);
        google.on(request -> request.path().contains(REGION + "-c"), Reply::notFound);

        GroupListing listing = cloud.list(fleet);

        assertThat(listing.groups()).containsOnlyKeys(ref(healthy));
        assertThat(listing.failures().values()).hasSize(3).allMatch(why -> why.startsWith("A name is wrong."));
        assertThat(calls()).filteredOn("instanceGroupManagers"::equals).hasSize(2);
    }

    @Test
    void anIncompleteListOfMembersFailsTheGroup() {
        FakeMig mig = fleet(ZONE, 1).get(0);
        google.on("listManagedInstances", Reply.of(Map.of()));

        assertThat(cloud.list(fleet).failures().get(ref(mig))).contains("lists 0 of the 2 members");
    }

    @ParameterizedTest
    @CsvSource({
        "CREATING, , false, 0, 1",
        "CREATING_WITHOUT_RETRIES, , false, 0, 1",
        "CREATING, PENDING, false, 0, 1",
        "CREATING, STAGING, false, 1, 0",
        "CREATING, PROVISIONING, true, 0, 1",
        "CREATING, STAGING, true, 0, 1",
        "CREATING, TERMINATED, true, 0, 1",
        "CREATING, DEPROVISIONING, true, 0, 1",
        "CREATING, RUNNING, true, 1, 0",
        "RECREATING, PROVISIONING, true, 0, 1",
        "RECREATING, STAGING, true, 0, 1",
        "RECREATING, TERMINATED, true, 0, 1",
        "RECREATING, TERMINATED, false, 1, 0",
        "RECREATING, RUNNING, true, 1, 0",
        "RECREATING, , false, 1, 0",
        "RECREATING, , true, 0, 1",
        "VERIFYING, RUNNING, false, 1, 0",
        "NONE, TERMINATED, false, 1, 0",
        "ABANDONING, RUNNING, false, 0, 1"
    })
    void anEntryIsAMachineOnlyWhileItHasOrIsGettingAVm(
            String action, String status, boolean failed, int machines, int unfilled) {
        FakeMig mig = compute.mig("g", ZONE);
        FakeMig.Entry entry = mig.add();
        entry.action = action;
        entry.status = status;
        entry.error = failed ? GoogleRig.STOCK_OUT : null;

        Slice slice = slice(mig);

        assertThat(slice.machines()).filteredOn(machine -> !machine.deleting()).hasSize(machines);
        assertThat(slice.unfilled()).isEqualTo(unfilled);
    }

    @Test
    void anOldFailureIsHeldBackWhileANewEntryIsUntried() {
        FakeMig mig = compute.mig("g", ZONE);
        mig.launchError = GoogleRig.STOCK_OUT;
        mig.add().error = GoogleRig.STOCK_OUT;

        grow(mig, 1, 1);
        assertThat(slice(mig).launchFailure()).isNull();

        compute.settle();
        assertThat(slice(mig).launchFailure().kind()).isEqualTo(Kind.STOCK_OUT);
    }

    private List<FakeMig> fleet(String location, int count) {
        List<FakeMig> migs = IntStream.range(0, count)
                .mapToObj(i -> compute.mig("g" + i + "-" + location, location).running(2))
                .toList();
        migs.forEach(mig -> fleet.add(ref(mig)));
        return migs;
    }

    private List<Machine> machines(FakeMig mig) {
        return cloud.list(fleet).groups().get(ref(mig)).slices().get(0).machines().stream()
                .map(machine -> machine.withDrift(Drift.UNSTATED))
                .toList();
    }
}
