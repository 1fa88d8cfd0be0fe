package io.plimsoll.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.AwsPriceCatalog;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.NoticeUpdate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.services.eks.model.Nodegroup;

/** Tests the provider against moto, an independent implementation of AWS's protocols. */
@ExtendWith(Moto.Installed.class)
class WireFormatIT {
    private final AwsAccount account = Moto.account("eu-west-1");
    private final AwsClients aws = Moto.clients(account);
    private final Cloud cloud = open(account);

    @AfterEach
    void close() {
        cloud.close();
        aws.close();
    }

    @Test
    void readsAGroupWithItsTemplateTagsAndOtherScalers() {
        Moto.addGroup(
                aws, "plain", 1, Map.of(AwsFixture.TAG + "label/role", "web", "kubernetes.io/cluster/prod", "owned"));
        aws.autoScaling()
                .putScalingPolicy(policy -> policy.autoScalingGroupName("plain")
                        .policyName("cpu")
                        .adjustmentType("ChangeInCapacity")
                        .scalingAdjustment(1));
        aws.autoScaling()
                .putScheduledUpdateGroupAction(action -> action.autoScalingGroupName("plain")
                        .scheduledActionName("nightly")
                        .recurrence("0 0 * * *")
                        .desiredCapacity(0));
        GroupRef plain = ref("plain");

        GroupListing listing = cloud.list(Set.of(plain, ref("absent")));

        assertThat(listing.failures()).isEmpty();
        assertThat(listing.groups()).containsOnlyKeys(plain);
        CloudGroup group = listing.groups().get(plain);
        NodeTemplate template = group.slices().get(0).definition().template();
        assertThat(template.allocatable().quantities())
                .isEqualTo(Map.of("cpu", "3920m", "memory", "14571Mi", "pods", "58", "ephemeral-storage", "89Gi"));
        assertThat(template.labels())
                .containsAllEntriesOf(
                        Map.of("role", "web", Node.ZONE_LABEL, "eu-west-1a", "kubernetes.io/arch", "amd64"));
        assertThat(group.bounds()).isEqualTo(new Bounds(0, 5));
        assertThat(group.managedBy()).contains("cpu");
        assertThat(group.hazards())
                .singleElement()
                .satisfies(hazard -> assertThat(hazard.message()).contains("nightly"));
        assertThat(cloud.discover())
                .filteredOn(found -> found.clusters().contains("prod"))
                .map(DiscoveredGroup::name)
                .containsExactly("plain");
    }

    @Test
    void readsSpotPricesByZone() {
        assertThat(cloud.fetchPrices(new PriceFeed(aws.region(), AwsPriceCatalog.SPOT), "USD")
                        .prices())
                .containsKeys(
                        new PriceKey("eu-west-1a", "m5.xlarge", Market.SPOT, false),
                        new PriceKey("eu-west-1b", "m5.xlarge", Market.SPOT, false));
    }

    @Test
    void growsProtectsAndRemovesByName() {
        Moto.addGroup(aws, "sized", 1, Map.of());
        GroupRef sized = ref("sized");

        cloud.grow(sized, new GrowRequest(UUID.randomUUID(), "sized", 1, 2, NodeTemplate.UNKNOWN));
        List<String> ids = slice(sized).machines().stream().map(Machine::id).toList();
        cloud.protect(sized, "sized", ids.subList(0, 2), true);
        cloud.remove(sized, ids.get(1), UUID.randomUUID());
        cloud.remove(sized, ids.get(1), UUID.randomUUID());

        assertThat(slice(sized).target()).isEqualTo(2);
        assertThat(slice(sized).machines())
                .extracting(Machine::id, Machine::unprotected)
                .containsExactly(tuple(ids.get(0), false), tuple(ids.get(2), true));
        assertThat(Moto.machines(aws, "terminated")).filteredOn(ids::contains).containsExactly(ids.get(1));
    }

    /** moto gives every instance the template's default version, so here only the instance type tells them apart. */
    @Test
    void aRolloutToANewTemplateVersionLeavesOnlyCurrentMachines() {
        Moto.addGroup(aws, "rolled", 1, Map.of());
        GroupRef rolled = ref("rolled");
        Machine old = slice(rolled).machines().get(0);
        assertThat(old.drift()).isEqualTo(Drift.CURRENT);

        Moto.changeType(aws, "rolled", "m6i.xlarge");
        cloud.grow(rolled, new GrowRequest(UUID.randomUUID(), "rolled", 1, 1, NodeTemplate.UNKNOWN));
        assertThat(slice(rolled).machines())
                .extracting(machine -> machine.drift().state())
                .containsExactly(Drift.State.OUTDATED, Drift.State.CURRENT);
        cloud.remove(rolled, old.id(), UUID.randomUUID());

        assertThat(slice(rolled).machines()).extracting(Machine::drift).containsExactly(Drift.CURRENT);
    }

    @Test
    void receivesAndDeletesAWarningAndJunk() {
        AwsAccount queued = Moto.accountWithQueue(account.region(), "notices");
        String url = queued.interruptionQueue();
        try (AwsClients sqs = Moto.clients(queued);
                Cloud reader = open(queued)) {
            Stream.of(Moto.spotWarning("i-0123456789abcdef0"), "Grüße")
                    .forEach(body -> sqs.sqs()
                            .sendMessage(request -> request.queueUrl(url).messageBody(body)));

            List<QueueMessage> messages = reader.receiveMessages();
            reader.deleteMessages(messages);

            assertThat(messages)
                    .hasSize(2)
                    .flatMap(QueueMessage::updates)
                    .map(NoticeUpdate::machineId)
                    .containsExactly("i-0123456789abcdef0");
            assertThat(sqs.sqs()
                            .getQueueAttributes(request -> request.queueUrl(url).attributeNamesWithStrings("All"))
                            .attributesAsStrings())
                    .containsEntry("ApproximateNumberOfMessages", "0")
                    .containsEntry("ApproximateNumberOfMessagesNotVisible", "0");
        }
    }

    @Test
    void readsRealMachineTypes() {
        Moto.addGroup(aws, "typed", 0, Map.of());
        aws.ec2()
                .createLaunchTemplateVersion(version -> version.launchTemplateName("typed")
                        .launchTemplateData(data -> data.instanceType("g5g.xlarge")));

        NodeTemplate template = slice(ref("typed")).definition().template();

        assertThat(template.allocatable().get("nvidia.com/gpu")).isOne();
        assertThat(template.labels()).containsEntry("kubernetes.io/arch", "arm64");
    }

    /** moto names an Auto Scaling group for a node group without making it. */
    @Test
    void readsAManagedNodeGroupThroughAnAssumedRole() {
        aws.eks()
                .createCluster(cluster -> cluster.name("prod")
                        .roleArn(FakeAccount.ROLE)
                        .resourcesVpcConfig(vpc -> vpc.subnetIds("subnet-1")));
        Nodegroup made = aws.eks()
                .createNodegroup(group -> group.clusterName("prod")
                        .nodegroupName("jobs")
                        .nodeRole(FakeAccount.ROLE)
                        .subnets("subnet-1")
                        .labels(Map.of("role", "jobs"))
                        .taints(taint -> taint.key("jobs").effect("NO_SCHEDULE")))
                .nodegroup();
        Moto.addGroup(aws, made.resources().autoScalingGroups().get(0).name(), 0, Map.of());
        GroupRef jobs = new GroupRef("jobs", new EksNodeGroup("main", "prod", "jobs"));
        GroupRef missing = new GroupRef("missing", new EksNodeGroup("main", "prod", "missing"));
        var role = new AwsAccount.AssumeRole(FakeAccount.ROLE, "agreed");

        try (Cloud assumed =
                open(new AwsAccount(account.region(), "test", "test", null, role, null, account.endpoint(), null))) {
            GroupListing listing = assumed.list(Set.of(jobs, missing));

            assertThat(assumed.identity()).endsWith("assumed-role/plimsoll/plimsoll");
            NodeTemplate template =
                    listing.groups().get(jobs).slices().get(0).definition().template();
            assertThat(template.labels()).containsEntry("role", "jobs");
            assertThat(template.taints()).map(Taint::toString).containsExactly("jobs:NoSchedule");
            assertThat(listing.failures().get(missing)).contains("no node group named missing");
        }
    }

    private Slice slice(GroupRef group) {
        return cloud.list(Set.of(group)).groups().get(group).slices().get(0);
    }

    private static GroupRef ref(String name) {
        return new GroupRef(name, new AwsAsg("main", name));
    }

    private static Cloud open(AwsAccount settings) {
        return new AwsCloud(
                new AccountConfig(UUID.randomUUID(), "main", 1, settings, Networks.DIRECT, 1000, PriceSettings.DEFAULT),
                settings,
                new CallRateLimiter(1000),
                Clock.systemUTC());
    }
}
