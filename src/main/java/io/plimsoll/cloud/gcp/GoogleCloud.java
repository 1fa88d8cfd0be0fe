package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.gcp.client.ComputeApi;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.client.GkeApi;
import io.plimsoll.cloud.gcp.client.GoogleChannel;
import io.plimsoll.cloud.gcp.client.GoogleNameFormat;
import io.plimsoll.cloud.gcp.client.GoogleTokens;
import io.plimsoll.cloud.gcp.client.ServiceAccountKey;
import io.plimsoll.cloud.gcp.mig.Mig;
import io.plimsoll.cloud.gcp.mig.MigMember;
import io.plimsoll.cloud.gcp.mig.MigResizer;
import io.plimsoll.cloud.gcp.price.GcpPriceReader;
import io.plimsoll.cloud.gcp.template.GcpQuotas;
import io.plimsoll.cloud.gcp.template.MigDefinitions;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.cloud.transport.CloudHttpClient;
import io.plimsoll.model.price.PriceFeed;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Lists and resizes the node groups of one Google Cloud project. */
final class GoogleCloud implements Cloud {
    private final String project;
    private final CloudNetwork network;
    private final CloudHttpClient http;
    private final GoogleTokens tokens;
    private final ComputeApi compute;
    private final GkeApi gke;
    private final MigDefinitions definitions;
    private final GcpLister lister;
    private final MigResizer resizer;
    private final GcpDiscovery discovery;
    private final GcpPriceReader prices;

    GoogleCloud(AccountConfig account, GcpAccount settings, CallRateLimiter rateLimiter, Clock clock)
            throws IOException {
        ServiceAccountKey key = settings.usesHostIdentity()
                ? null
                : ServiceAccountKey.read(Objects.requireNonNullElse(settings.serviceAccountKey(), ""));
        this.project = GoogleNameFormat.PROJECT.require(
                settings.project() == null && key != null ? key.project() : settings.project());
        this.network = account.network();
        this.http = new CloudHttpClient(network, rateLimiter);
        this.tokens = key == null ? GoogleTokens.ofHost(rateLimiter, clock) : GoogleTokens.ofKey(key, http, clock);
        this.compute =
                new ComputeApi(new GoogleChannel(root(settings, "https://compute.googleapis.com"), http, tokens));
        this.gke = new GkeApi(
                new GoogleChannel(root(settings, "https://container.googleapis.com"), http, tokens), project);
        String billing = Objects.requireNonNullElse(
                account.prices().endpoint(), root(settings, "https://cloudbilling.googleapis.com"));
        this.prices = new GcpPriceReader(
                project, new GoogleChannel(billing.strip().replaceFirst("/+$", ""), http, tokens), compute, clock);
        this.definitions = new MigDefinitions(compute, clock);
        this.lister = new GcpLister(project, compute, gke, definitions, clock);
        this.resizer = new MigResizer(compute);
        this.discovery = new GcpDiscovery(account.name(), project, compute, gke, definitions);
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        // Sign in first, so that a refused credential is tried once and not once for each group.
        tokens.current();
        return lister.list(groups);
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        Mig mig = readMig(group, request.slice());
        try {
            resizer.grow(mig, request);
        } catch (CloudException refusal) {
            throw new CloudException(GcpQuotas.withQuotaName(
                    mig.ref(), refusal.failure(), () -> definitions.of(mig, UnaryOperator.identity())));
        }
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        List<ComputeRef> likeliestFirst = new ArrayList<>(lister.migsForWrite(group));
        likeliestFirst.sort(
                Comparator.comparing(ref -> !machineId.startsWith(ref.name().replaceFirst("grp$", ""))));
        for (ComputeRef ref : likeliestFirst) {
            Mig mig = Mig.read(compute, ref);
            for (MigMember member : mig.members()) {
                if (member.name().equals(machineId)) {
                    resizer.remove(mig, member);
                    return;
                }
            }
        }
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        resizer.trimUnfilled(readMig(group, slice));
    }

    @Override
    public String identity() {
        return tokens.renewed().email() + " in project " + project;
    }

    @Override
    public List<DiscoveredGroup> discover() {
        return discovery.all();
    }

    @Override
    public ClusterLogin login(ManagedCluster cluster) {
        if (!(cluster instanceof GkeCluster named)) {
            throw CloudException.refused("The cluster is not in GKE, and its account is in Google Cloud.");
        }
        ClusterLogin login = GkeApi.login(gke.get(named.location(), named.name()), tokens.current());
        network.checkAddress(login.server());
        return login;
    }

    @Override
    public FetchedPrices fetchPrices(PriceFeed feed, String currency) {
        return prices.fetch(feed.region(), currency);
    }

    @Override
    public void close() {
        http.close();
    }

    private Mig readMig(GroupRef group, String slice) {
        return lister.migsForWrite(group).stream()
                .filter(ref -> ref.name().equals(slice))
                .findFirst()
                .map(ref -> Mig.read(compute, ref))
                .orElseThrow(() ->
                        CloudException.refused("Group " + group.name() + " has no instance group " + slice + "."));
    }

    private static String root(GcpAccount settings, String defaultRoot) {
        return Objects.requireNonNullElse(settings.endpoint(), defaultRoot).replaceFirst("/+$", "");
    }
}
