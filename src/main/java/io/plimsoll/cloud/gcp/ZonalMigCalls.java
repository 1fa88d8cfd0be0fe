package io.plimsoll.cloud.gcp;

import com.google.api.gax.rpc.ClientContext;
import com.google.cloud.compute.v1.CreateInstancesInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.DeleteInstancesInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.GetInstanceGroupManagerRequest;
import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.InstanceGroupManagersCreateInstancesRequest;
import com.google.cloud.compute.v1.InstanceGroupManagersDeleteInstancesRequest;
import com.google.cloud.compute.v1.ListInstanceGroupManagersRequest;
import com.google.cloud.compute.v1.ListManagedInstancesInstanceGroupManagersRequest;
import com.google.cloud.compute.v1.ManagedInstance;
import com.google.cloud.compute.v1.Operation;
import com.google.cloud.compute.v1.PerInstanceConfig;
import com.google.cloud.compute.v1.WaitZoneOperationRequest;
import com.google.cloud.compute.v1.stub.HttpJsonInstanceGroupManagersStub;
import com.google.cloud.compute.v1.stub.HttpJsonZoneOperationsStub;
import com.google.cloud.compute.v1.stub.InstanceGroupManagersStub;
import com.google.cloud.compute.v1.stub.ZoneOperationsStub;
import java.io.IOException;
import java.util.List;
import java.util.UUID;

/** The calls about managed instance groups that are in one zone. */
final class ZonalMigCalls implements MigCalls {
    private final InstanceGroupManagersStub groups;
    private final ZoneOperationsStub operations;

    ZonalMigCalls(ClientContext context) throws IOException {
        this.groups = HttpJsonInstanceGroupManagersStub.create(context);
        this.operations = HttpJsonZoneOperationsStub.create(context);
    }

    @Override
    public List<InstanceGroupManager> list(String project, String location) {
        var request = ListInstanceGroupManagersRequest.newBuilder()
                .setProject(project)
                .setZone(location);
        return Pages.all(
                token -> groups.listCallable()
                        .call(Pages.at(token, request, request::setPageToken).build()),
                page -> page.getNextPageToken(),
                page -> page.getItemsList());
    }

    @Override
    public InstanceGroupManager get(Link mig) {
        return groups.getCallable()
                .call(GetInstanceGroupManagerRequest.newBuilder()
                        .setProject(mig.project())
                        .setZone(mig.location())
                        .setInstanceGroupManager(mig.name())
                        .build());
    }

    @Override
    public List<ManagedInstance> members(Link mig) {
        var request = ListManagedInstancesInstanceGroupManagersRequest.newBuilder()
                .setProject(mig.project())
                .setZone(mig.location())
                .setInstanceGroupManager(mig.name());
        return Pages.all(
                token -> groups.listManagedInstancesCallable()
                        .call(Pages.at(token, request, request::setPageToken).build()),
                page -> page.getNextPageToken(),
                page -> page.getManagedInstancesList());
    }

    @Override
    public Operation create(Link mig, List<PerInstanceConfig> vms, UUID requestId) {
        var body = InstanceGroupManagersCreateInstancesRequest.newBuilder().addAllInstances(vms);
        var request = CreateInstancesInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setZone(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(requestId.toString())
                .setInstanceGroupManagersCreateInstancesRequestResource(body);
        return groups.createInstancesCallable().call(request.build());
    }

    @Override
    public Operation delete(Link mig, List<String> vms, UUID requestId) {
        var body = InstanceGroupManagersDeleteInstancesRequest.newBuilder()
                .addAllInstances(vms)
                .setSkipInstancesOnValidationError(true);
        var request = DeleteInstancesInstanceGroupManagerRequest.newBuilder()
                .setProject(mig.project())
                .setZone(mig.location())
                .setInstanceGroupManager(mig.name())
                .setRequestId(requestId.toString())
                .setInstanceGroupManagersDeleteInstancesRequestResource(body);
        return groups.deleteInstancesCallable().call(request.build());
    }

    @Override
    public Operation await(Link mig, String operation) {
        return operations
                .waitCallable()
                .call(WaitZoneOperationRequest.newBuilder()
                        .setProject(mig.project())
                        .setZone(mig.location())
                        .setOperation(operation)
                        .build());
    }
}
