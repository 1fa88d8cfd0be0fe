package io.plimsoll.kubernetes.client;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.kubernetes.client.transport.ApiCallException;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.client.transport.CallDeadline;
import io.plimsoll.kubernetes.client.watch.ResourceRequests;
import io.plimsoll.kubernetes.resources.ResourceKind;
import io.plimsoll.model.group.NodeTemplate;
import io.vertx.core.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.web.util.UriUtils;

/** Reads, patches, creates and deletes Node objects on the API server. */
final class NodeClient implements NodeObjects {
    /** Leaves nodes untyped, so that one which does not fit fabric8's class can still be read and uncordoned. */
    private static final ResourceDefinitionContext UNTYPED_NODES =
            ResourceDefinitionContext.fromResourceType(Node.class);

    private final ApiServerClient server;

    NodeClient(ApiServerClient server) {
        this.server = server;
    }

    Optional<GenericKubernetesResource> read(String name, CallDeadline deadline) {
        return server.call("get nodes", deadline)
                .sendTolerating(
                        client -> identified(client.genericKubernetesResources(UNTYPED_NODES)
                                .withName(name)
                                .get()),
                        HTTP_NOT_FOUND);
    }

    /**
     * Edits a node's taints, cordon and annotations. A patch replaces the taints as a whole, so it names the version that
     * was read, and starts over if someone else wrote in between.
     *
     * @return false if there is no node of that name and UID
     */
    boolean edit(String name, String uid, Consumer<NodePatch> edit) {
        CallDeadline deadline = server.newDeadline();
        while (true) {
            GenericKubernetesResource node = read(name, deadline).orElse(null);
            if (node == null || !node.getMetadata().getUid().equals(uid)) {
                return false;
            }
            NodePatch patch = new NodePatch(node);
            edit.accept(patch);
            if (patch.isEmpty() || write(node, patch, deadline)) {
                return true;
            }
        }
    }

    /** Asks for metadata only, because it is called every few seconds and a node's status is most of its size. */
    @Override
    public List<NodeMetadata> list(String label, Map.Entry<String, String> annotation) {
        ResourceKind<NodeMetadata> annotated = ResourceKind.ofMetadata(
                Node.class,
                metadata -> Optional.of(metadata)
                        .filter(node -> annotation
                                .getValue()
                                .equals(node.getJsonObject("annotations", new JsonObject())
                                        .getString(annotation.getKey())))
                        .map(node -> new NodeMetadata(
                                node.getString("name"),
                                node.getString("uid"),
                                ResourceKind.labels(node),
                                ResourceKind.annotations(node))));
        return new ResourceRequests<>(server, annotated).listNow(label);
    }

    @Override
    public void create(String name, String providerId, NodeTemplate template, Map<String, String> annotations) {
        Map<String, Quantity> amounts = new HashMap<>();
        template.allocatable().quantities().forEach((resource, amount) -> amounts.put(resource, new Quantity(amount)));
        Node node = new NodeBuilder()
                .withNewMetadata()
                .withName(name)
                .withLabels(template.labels())
                .withAnnotations(annotations)
                .endMetadata()
                .withNewSpec()
                .withProviderID(providerId)
                .withTaints(
                        template.knownTaints().stream().map(NodePatch::toApi).toList())
                .endSpec()
                .withNewStatus()
                .withCapacity(amounts)
                .withAllocatable(amounts)
                .endStatus()
                .build();
        server.call("create nodes")
                .sendTolerating(client -> client.resource(node).create(), HTTP_CONFLICT);
    }

    /** Sends a raw request, because fabric8's {@code delete} has no precondition on the UID. */
    @Override
    public void delete(String name, String uid) {
        DeleteOptions options =
                new DeleteOptionsBuilder().withNewPreconditions(null, uid).build();
        String path = "/api/v1/nodes/" + UriUtils.encode(name, StandardCharsets.UTF_8);
        server.call("delete nodes")
                .sendTolerating(client -> client.raw(path, "DELETE", options), HTTP_NOT_FOUND, HTTP_CONFLICT);
    }

    private boolean write(GenericKubernetesResource node, NodePatch patch, CallDeadline deadline) {
        return server.call("patch nodes", deadline)
                .sendTolerating(
                        client -> client.genericKubernetesResources(UNTYPED_NODES)
                                .resource(node)
                                .patch(PatchContext.of(PatchType.JSON_MERGE), patch.toJson()),
                        HTTP_CONFLICT,
                        HTTP_NOT_FOUND)
                .isPresent();
    }

    /** Refuses a JSON object that is not a node, which fabric8 reads as an empty one. */
    private static GenericKubernetesResource identified(GenericKubernetesResource node) {
        if (node.getMetadata() == null
                || node.getMetadata().getUid() == null
                || node.getMetadata().getResourceVersion() == null) {
            throw ApiCallException.malformedResponse();
        }
        return node;
    }
}
