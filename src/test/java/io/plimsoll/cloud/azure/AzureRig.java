package io.plimsoll.cloud.azure;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.azure.FakeAzure.Reply;
import io.plimsoll.cloud.azure.FakeAzure.Request;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.cloud.CloudRig;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Controls {@link FakeAzure} for the contract tests. Its groups are the scale sets of AKS pools. */
final class AzureRig implements CloudRig {
    final FakeAzure azure;

    private final Clock clock;
    private final List<Cloud> opened = new ArrayList<>();
    private volatile boolean failingReads;
    private volatile boolean throttling;
    private volatile int writesUntilLoss;
    private volatile boolean lost;

    AzureRig(Clock clock) {
        this.clock = clock;
        this.azure = new FakeAzure(clock);
        azure.fault = this::fault;
    }

    @Override
    public Cloud open() {
        return open(azure.account(FakeAzure.SECRET), Networks.DIRECT);
    }

    Cloud open(AzureAccount account, CloudNetwork network) {
        Cloud cloud = new AzureCloudFactory()
                .open(
                        new AccountConfig(new UUID(1, 1), "main", 1, account, network, 1, PriceSettings.DEFAULT),
                        new CallRateLimiter(1_000_000),
                        clock)
                .orElseThrow();
        opened.add(cloud);
        return cloud;
    }

    @Override
    public Cloud openWithWrongCredentials() {
        return open(azure.account("wrong-secret"), Networks.DIRECT);
    }

    @Override
    public AccountGroup addGroup(String name, int running) {
        azure.inAks(azure.scaleSet(name, running), "{}")
                .with(
                        "{'properties': {'virtualMachineProfile': {'storageProfile': {'imageReference': {'id': '/galleries/aks/images/ubuntu/versions/1'}}}}}");
        return new AzureVmss("main", FakeAzure.GROUP, name);
    }

    @Override
    public AccountGroup missingGroup() {
        return new AzureVmss("main", "missing", "missing");
    }

    @Override
    public List<Machine> running(String group) {
        return set(group).running();
    }

    @Override
    public int launched(String group) {
        return set(group).launched;
    }

    @Override
    public void settle() {
        azure.settle();
    }

    @Override
    public GroupRef changeDefinition(GroupRef group) {
        set(group.name()).useImage("{'id': '/galleries/aks/images/ubuntu/versions/2'}");
        return group;
    }

    @Override
    public boolean startOwnUpdate(String group) {
        azure.aks.withObject("/properties/agentPoolProfiles/0").put("provisioningState", "Upgrading");
        return true;
    }

    @Override
    public void destroy(String group, String machineId) {
        set(group).vms.removeIf(vm -> vm.machineId().equals(machineId));
        set(group).capacity--;
    }

    @Override
    public void loseReplyToWrite(int nth) {
        writesUntilLoss = nth;
    }

    @Override
    public boolean lostAReply() {
        return lost;
    }

    @Override
    public void failReads(boolean failing) {
        failingReads = failing;
    }

    @Override
    public List<String> leftovers() {
        return azure.sets.values().stream()
                .filter(set -> set.capacity != set.running().size())
                .map(set -> set.name + " has a capacity of " + set.capacity)
                .toList();
    }

    @Override
    public String failLaunches(String group, Kind kind) {
        set(group).launchError = kind;
        return FakeScaleSet.ERRORS.get(kind).get(1);
    }

    @Override
    public void allowLaunches(String group) {
        set(group).launchError = null;
    }

    @Override
    public void addFailedLaunches(String group, int count) {
        IntStream.range(0, count).forEach(i -> set(group).add().fail(Kind.STOCK_OUT));
    }

    @Override
    public void launchJustBeforeShrinking(String group) {
        set(group).beforeWriting = () -> set(group).vms.stream()
                .filter(vm -> vm.state.equals("Failed"))
                .findFirst()
                .ifPresent(FakeScaleSet.Vm::start);
    }

    @Override
    public void slowDeletions(boolean slow) {
        azure.sets.values().forEach(set -> set.slowDeletions = slow);
    }

    @Override
    public void throttle(boolean on) {
        throttling = on;
    }

    @Override
    public void close() {
        opened.forEach(Cloud::close);
        azure.close();
    }

    private FakeScaleSet set(String group) {
        return azure.sets.get(group);
    }

    private @Nullable Reply fault(Request request) {
        if (throttling) {
            return Reply.error(
                    429,
                    "OperationNotAllowed",
                    "The server rejected the request because too many requests have been received.");
        }
        if (failingReads && !request.writes()) {
            return Reply.error(503, "ServiceUnavailable", "Try again.");
        }
        if (request.writes() && writesUntilLoss > 0) {
            Reply reply = azure.serve(request);
            lost = --writesUntilLoss == 0;
            return lost ? FakeAzure.NO_REPLY : reply;
        }
        return null;
    }
}
