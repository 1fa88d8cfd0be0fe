package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.EksLogin;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.AsgReader;
import io.plimsoll.cloud.aws.group.ManagedNodeGroup;
import io.plimsoll.cloud.aws.interruption.SqsQueue;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.EksCluster;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.price.PriceFeed;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Scales the groups of one AWS account in one region. An EKS node group is sized through its Auto Scaling group. */
final class AwsCloud implements Cloud {
    private static final Pattern CLUSTER_TAG =
            Pattern.compile("(?:k8s\\.io/cluster-autoscaler/(?!enabled$|node-template/)|kubernetes\\.io/cluster/)(.+)");

    /** kOps gives these tags to the groups that are not workers, which a discovery rule must never adopt. */
    private static final Set<String> NOT_WORKERS =
            Set.of("k8s.io/role/control-plane", "k8s.io/role/master", "k8s.io/role/bastion");

    private final String account;
    private final Clock clock;
    private final AwsClients aws;
    private final AsgReader asgReader;
    private final AsgActivities activities;
    private final AsgLister lister;
    private final AsgResizer resizer;
    private final EksLogin logins;
    private final AwsPriceReader prices;
    private final Optional<SqsQueue> queue;

    AwsCloud(AccountConfig account, AwsAccount settings, CallRateLimiter rateLimiter, Clock clock) {
        this.account = account.name();
        this.clock = clock;
        this.aws = new AwsClients(settings, account.network(), rateLimiter);
        this.asgReader = new AsgReader(aws, clock);
        this.activities = new AsgActivities(aws, clock);
        this.lister = new AsgLister(aws, asgReader, activities, clock);
        this.resizer = new AsgResizer(aws, asgReader);
        this.queue = settings.queueAddress().map(url -> new SqsQueue(aws, url, clock));
        this.prices = new AwsPriceReader(aws, account.prices().endpoint(), clock);
        this.logins = new EksLogin(aws, account.network(), clock);
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        return lister.list(groups, clock.instant());
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        Asg asg = readForResize(group, request.slice(), /* grows= */ true);
        activities.ignoreFailuresBefore(asg.name(), clock.instant());
        resizer.raiseTo(asg, request.fromSize() + request.count());
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        readForResize(group, /* grows= */ false).ifPresent(asg -> resizer.remove(asg, machineId));
    }

    @Override
    public void removeAtMinimum(GroupRef group, String machineId, UUID requestId) {
        readForResize(group, /* grows= */ false).ifPresent(asg -> resizer.removeAtMinimum(asg, machineId));
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        resizer.trimUnfilled(readForResize(group, slice, /* grows= */ false));
    }

    /** Sends only the machines that need the change, since AWS refuses a whole batch if one of them has left. */
    @Override
    public void protect(GroupRef group, String slice, List<String> machineIds, boolean on) {
        Set<String> asked = Set.copyOf(machineIds);
        asgReader
                .read(slice)
                .ifPresent(asg -> resizer.protect(
                        slice,
                        asg.inServiceWithProtection(!on).stream()
                                .filter(asked::contains)
                                .toList(),
                        on));
    }

    @Override
    public String identity() {
        String arn = aws.sts().getCallerIdentity().arn();
        if (arn == null) {
            throw CloudException.refused("The account's endpoint does not answer as AWS does.");
        }
        return arn;
    }

    @Override
    public List<DiscoveredGroup> discover() {
        return asgReader.all().stream()
                .filter(asg -> Collections.disjoint(asg.tags().keySet(), NOT_WORKERS))
                .map(this::discovered)
                .toList();
    }

    @Override
    public ClusterLogin login(ManagedCluster cluster) {
        return logins.signIn(((EksCluster) cluster).key());
    }

    @Override
    public List<QueueMessage> receiveMessages() {
        return queue.map(SqsQueue::receive).orElse(List.of());
    }

    @Override
    public void deleteMessages(List<QueueMessage> messages) {
        queue.ifPresent(sqs -> sqs.delete(messages));
    }

    /** AWS has its prices in one currency only. */
    @Override
    public FetchedPrices fetchPrices(PriceFeed feed, String currency) {
        return prices.fetch(feed);
    }

    @Override
    public void close() {
        aws.close();
    }

    private Asg readForResize(GroupRef group, String slice, boolean grows) {
        return readForResize(group, grows)
                .filter(asg -> asg.name().equals(slice))
                .orElseThrow(() -> CloudException.refused(
                        "%s has no Auto Scaling group named %s.".formatted(group.name(), slice)));
    }

    /** Reads a group before a change. EKS is asked again too, since a listing may be late to show an upgrade. */
    private Optional<Asg> readForResize(GroupRef group, boolean grows) {
        Optional<Asg> found;
        if (group.settings() instanceof EksNodeGroup managed) {
            found = asgReader.read(AsgLister.asgName(managed, requireResizable(managed, grows)));
        } else {
            found = asgReader.read(((AwsAsg) group.settings()).key());
            found.flatMap(asg -> asg.eksNodeGroup(account)).ifPresent(owner -> requireResizable(owner, grows));
        }
        if (found.filter(Asg::weighted).isPresent()) {
            throw CloudException.refused(
                    "The desired capacity of %s is not a count of machines.".formatted(group.name()));
        }
        return found;
    }

    /** Throws while EKS is changing the node group, except for a scale-up during an update. */
    private Optional<ManagedNodeGroup> requireResizable(EksNodeGroup group, boolean grows) {
        Optional<ManagedNodeGroup> managed = lister.freshManagedGroup(group);
        if (managed.isPresent()
                && managed.get().busy()
                && !(grows && managed.get().updating())) {
            throw CloudException.tryAgain(managed.get().statusMessage());
        }
        return managed;
    }

    private DiscoveredGroup discovered(Asg group) {
        Map<String, String> tags = group.tags();
        Set<String> clusters = new TreeSet<>();
        tags.keySet().stream()
                .map(CLUSTER_TAG::matcher)
                .filter(Matcher::matches)
                .forEach(tag -> clusters.add(tag.group(1)));
        Optional<EksNodeGroup> owner = group.eksNodeGroup(account);
        owner.map(EksNodeGroup::cluster).ifPresent(clusters::add);
        return new DiscoveredGroup(
                owner.map(EksNodeGroup::name).orElse(group.name()),
                owner.isPresent() ? owner.get() : new AwsAsg(account, group.name()),
                tags,
                clusters,
                group.machines(),
                List.of());
    }
}
