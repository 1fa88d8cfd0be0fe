package io.plimsoll.cloud.gcp;

import com.google.api.gax.rpc.ClientContext;
import com.google.cloud.compute.v1.CreateInstancesRegionInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.DeleteInstancesRegionInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.GetRegionInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.ListManagedInstancesRegionInstanceGroupManagersRequest;
import com.google.cloud.compute.v1.ListRegionInstanceGroupManagersRequest;
import com.google.cloud.compute.v1.ManagedInstance;
import com.google.cloud.compute.v1.Operation;
import com.google.cloud.compute.v1.PerInstanceConfig;
import com.google.cloud.compute.v1.RegionInstanceGroupManagersCreateInstancesRequest;
import com.google.cloud.compute.v1.RegionInstanceGroupManagersDeleteInstancesRequest;
import com.google.cloud.compute.v1.WaitRegionOperationRequest;
import com.google.cloud.compute.v1.stub.HttpJsonRegionInstanceGroupManagersStub;
import com.google.cloud.compute.v1.stub.HttpJsonRegionOperationsStub;
import com.google.cloud.compute.v1.stub.RegionInstanceGroupManagersStub;
import com.google.cloud.compute.v1.stub.RegionOperationsStub;
import java.io.IOException;
import java.util.List;
import java.util.UUID;

/** The calls about managed instance groups that are in a region. */
final class RegionalMigCalls implements MigCalls {
    private final RegionInstanceGroupManagersStub groups;
    private final RegionOperationsStub operations;

    RegionalMigCalls(ClientContext context) throws IOException {
        this.groups = HttpJsonRegionInstanceGroupManagersStub.create(context);
        this.operations = HttpJsonRegionOperationsStub.create(context);
    }

    @Override
    public List<InstanceGroupManager> list(String project, String location) {
        var request = ListRegionInstanceGroupManagersRequest.newBuilder()
                .setProject(project)
                .setRegion(location);
        return Pages.all(
                token -> groups.listCallable()
                        .call(Pages.at(token, request, request::setPageToken).build()),
                page -> page.getNextPageToken(),
                page -> page.getItemsList());
    }

    @Override
    public InstanceGroupManager get(Link mig) {
        return groups.getCallable()
                .call(GetRegionInstanceGroupManagerRequest.newBuilder()
                        .setProject(mig.project())
                        .setRegion(mig.location())
                        .setInstanceGroupManager(mig.name())
                        .build());
    }

    @Override
    public List<ManagedInstance> members(Link mig) {
        var request = ListManagedInstancesRegionInstanceGroupManagersRequest.newBuilder()
                .setProject(mig.project())
                .setRegion(mig.location())
                .setInstanceGroupManager(mig.name());
        return Pages.all(
                token -> groups.listManagedInstancesCallable()
                        .call(Pages.at(token, request, request::setPageToken).build()),
                page -> page.getNextPageToken(),
                page -> page.getManagedInstancesList());
    }

    @Override
    public Operation create(Link mig, List<PerInstanceConfig> vms, UUID requestId) {
        var body =
                RegionInstanceGroupManagersCreateInstancesRequest.newBuilder().addAllInstances(vms);
        var request = CreateInstancesRegionInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setRegion(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(requestId.toString())
                .setRegionInstanceGroupManagersCreateInstancesRequestResource(body);
        return groups.createInstancesCallable().call(request.build());
    }

    @Override
    public Operation delete(Link mig, List<String> vms, UUID requestId) {
        var body = RegionInstanceGroupManagersDeleteInstancesRequest.newBuilder()
                .addAllInstances(vms)
                .setSkipInstancesOnValidationError(true);
        var request = DeleteInstancesRegionInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setRegion(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(requestId.toString())
                .setRegionInstanceGroupManagersDeleteInstancesRequestResource(body);
        return groups.deleteInstancesCallable().call(request.build());
    }

    @Override
    public Operation await(Link mig, String operation) {
        return operations
                .waitCallable()
                .call(WaitRegionOperationRequest.newBuilder()
                        .setProject(mig.project())
                        .setRegion(mig.location())
                        .setOperation(operation)
                        .build());
    }
}
