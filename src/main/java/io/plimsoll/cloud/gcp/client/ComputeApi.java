package io.plimsoll.cloud.gcp.client;

import com.google.api.gax.rpc.ClientContext;
import com.google.cloud.compute.v1.AggregatedListMachineTypesRequest;
import com.google.cloud.compute.v1.CreateInstancesInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.DeleteInstancesInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.InstanceGroupManagersClient;
import com.google.cloud.compute.v1.InstanceGroupManagersCreateInstancesRequest;
import com.google.cloud.compute.v1.InstanceGroupManagersDeleteInstancesRequest;
import com.google.cloud.compute.v1.InstanceGroupManagersScopedList;
import com.google.cloud.compute.v1.InstanceProperties;
import com.google.cloud.compute.v1.InstanceTemplate;
import com.google.cloud.compute.v1.InstanceTemplatesClient;
import com.google.cloud.compute.v1.InstancesClient;
import com.google.cloud.compute.v1.MachineType;
import com.google.cloud.compute.v1.MachineTypeAggregatedList;
import com.google.cloud.compute.v1.MachineTypesClient;
import com.google.cloud.compute.v1.ManagedInstance;
import com.google.cloud.compute.v1.Operation;
import com.google.cloud.compute.v1.RegionInstanceTemplatesClient;
import com.google.cloud.compute.v1.ZoneOperationsClient;
import com.google.cloud.compute.v1.stub.HttpJsonInstanceGroupManagersStub;
import com.google.cloud.compute.v1.stub.HttpJsonInstanceTemplatesStub;
import com.google.cloud.compute.v1.stub.HttpJsonInstancesStub;
import com.google.cloud.compute.v1.stub.HttpJsonMachineTypesStub;
import com.google.cloud.compute.v1.stub.HttpJsonRegionInstanceTemplatesStub;
import com.google.cloud.compute.v1.stub.HttpJsonZoneOperationsStub;
import com.google.common.collect.ImmutableList;
import io.plimsoll.cloud.CloudException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;

/**
 * Calls the Compute Engine API. Every list is read to its last page, or throws.
 *
 * <p>The zonal and regional APIs for managed instance groups (MIGs) differ only in their path, but the SDK has separate
 * request types for each. This class uses the zonal types for both, and {@link #addressRegion} corrects the path.
 */
public final class ComputeApi {
    /** A VM's other fields are large, and its metadata holds secrets. */
    private static final String VM_FIELDS = "items(id,name),nextPageToken";

    private final InstanceGroupManagersClient migs;
    private final ZoneOperationsClient operations;
    private final InstanceTemplatesClient templates;
    private final RegionInstanceTemplatesClient regionalTemplates;
    private final MachineTypesClient machineTypes;
    private final InstancesClient vms;

    public ComputeApi(GoogleChannel channel) throws IOException {
        ClientContext plain = channel.context();
        ClientContext zoneOrRegion = channel.editing(ComputeApi::addressRegion).context();
        ClientContext namesAndIds = channel.editing(request -> request.addParameter("fields", VM_FIELDS))
                .context();
        this.migs = InstanceGroupManagersClient.create(HttpJsonInstanceGroupManagersStub.create(zoneOrRegion));
        this.operations = ZoneOperationsClient.create(HttpJsonZoneOperationsStub.create(zoneOrRegion));
        this.templates = InstanceTemplatesClient.create(HttpJsonInstanceTemplatesStub.create(plain));
        this.regionalTemplates =
                RegionInstanceTemplatesClient.create(HttpJsonRegionInstanceTemplatesStub.create(plain));
        this.machineTypes = MachineTypesClient.create(HttpJsonMachineTypesStub.create(plain));
        this.vms = InstancesClient.create(HttpJsonInstancesStub.create(namesAndIds));
    }

    /** Lists the MIGs of every zone and region, and throws if Google could not reach one of those. */
    public List<InstanceGroupManager> allMigs(String project) {
        List<InstanceGroupManager> all = new ArrayList<>();
        for (var page : migs.aggregatedList(project).iteratePages()) {
            Collection<InstanceGroupManagersScopedList> scopes =
                    page.getResponse().getItemsMap().values();
            if (page.getResponse().getUnreachablesCount() > 0
                    || scopes.stream()
                            .anyMatch(scope -> scope.getWarning().getCode().equals("UNREACHABLE"))) {
                throw CloudException.tryAgain("Compute Engine could not list the groups of every zone.");
            }
            scopes.forEach(scope -> all.addAll(scope.getInstanceGroupManagersList()));
        }
        return all;
    }

    /** Lists the MIGs of one zone or region, by name. */
    public Map<String, InstanceGroupManager> migsIn(String project, String location) {
        Map<String, InstanceGroupManager> byName = new HashMap<>();
        migs.list(project, location).iterateAll().forEach(mig -> byName.put(mig.getName(), mig));
        return byName;
    }

    public InstanceGroupManager mig(ComputeRef mig) {
        return migs.get(mig.project(), mig.location(), mig.name());
    }

    public List<ManagedInstance> members(ComputeRef mig) {
        return ImmutableList.copyOf(migs.listManagedInstances(mig.project(), mig.location(), mig.name())
                .iterateAll());
    }

    /** Starts to create VMs with these names. The SDK's {@code Async} methods would poll on other threads, outside the deadline. */
    public Operation createVms(ComputeRef mig, List<String> names) {
        var body = InstanceGroupManagersCreateInstancesRequest.newBuilder();
        names.forEach(name -> body.addInstancesBuilder().setName(name));
        var request = CreateInstancesInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setZone(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(newRequestId())
                .setInstanceGroupManagersCreateInstancesRequestResource(body);
        return migs.createInstancesCallable().call(request.build());
    }

    /** Starts to delete VMs, given either all by URL or all by name. Google skips those that are not members, or are leaving. */
    public Operation deleteVms(ComputeRef mig, List<String> urlsOrNames) {
        var body = InstanceGroupManagersDeleteInstancesRequest.newBuilder()
                .addAllInstances(urlsOrNames)
                .setSkipInstancesOnValidationError(true);
        var request = DeleteInstancesInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setZone(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(newRequestId())
                .setInstanceGroupManagersDeleteInstancesRequestResource(body);
        return migs.deleteInstancesCallable().call(request.build());
    }

    /** Waits for an operation on a MIG. Google may answer before the operation is done. */
    public Operation await(ComputeRef mig, String operation) {
        return operations.wait(mig.project(), mig.location(), operation);
    }

    public InstanceProperties template(ComputeRef ref) {
        InstanceTemplate template = ref.location().equals(ComputeRef.GLOBAL)
                ? templates.get(ref.project(), ref.name())
                : regionalTemplates.get(ref.project(), ref.location(), ref.name());
        return template.getProperties();
    }

    public MachineType machineType(ComputeRef ref) {
        return machineTypes.get(ref.project(), ref.location(), ref.name());
    }

    /** Reads a page of the machine types in a region's zones, and returns the next page's token. The first is empty. */
    public String machineTypesIn(String project, String region, String pageToken, Consumer<MachineType> action) {
        var request = AggregatedListMachineTypesRequest.newBuilder()
                .setProject(project)
                .setFilter("zone eq .*" + region + "-.*");
        MachineTypeAggregatedList page = machineTypes
                .aggregatedListCallable()
                .call((pageToken.isEmpty() ? request : request.setPageToken(pageToken)).build());
        page.getItemsMap().values().forEach(zone -> zone.getMachineTypesList().forEach(action));
        return page.getNextPageToken();
    }

    /** Returns the id of each VM in a zone, by the VM's name. */
    public NavigableMap<String, Long> vmIds(String project, String zone) {
        NavigableMap<String, Long> ids = new TreeMap<>();
        vms.list(project, zone).iterateAll().forEach(vm -> ids.put(vm.getName(), vm.getId()));
        return ids;
    }

    /** Each attempt needs an id of its own: under a used one, Google would answer with the earlier attempt's failure. */
    private static String newRequestId() {
        return UUID.randomUUID().toString();
    }

    /** Changes {@code /zones/europe-west1/} to {@code /regions/europe-west1/}. A zone's name has a second hyphen. */
    private static void addressRegion(ClassicRequestBuilder request) {
        request.setPath(request.getPath().replaceFirst("(/projects/[^/]+)/zones/([^/-]+-[^/-]+/)", "$1/regions/$2"));
    }
}
