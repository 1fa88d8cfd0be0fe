package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.plimsoll.kubernetes.Quantities;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.selector.Requirement;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads Karpenter's NodePool, for which fabric8 has no class. */
@Group("karpenter.sh")
@Version("v1")
@Kind("NodePool")
@Plural("nodepools")
public final class KarpenterNodePool extends GenericKubernetesResource {
    private static final long serialVersionUID = 1L;

    /** Returns nothing for a pool that buys for no pod: one that is static, not ready, at a limit or being deleted. */
    public Optional<KarpenterPool> convert() {
        JsonNode pool = JsonMapper.shared().valueToTree(getAdditionalProperties());
        boolean unready = pool.at("/status/conditions")
                .valueStream()
                .anyMatch(condition -> text(condition, "type").equals("Ready")
                        && text(condition, "status").equals("False"));
        if (unready
                || getMetadata().getDeletionTimestamp() != null
                || pool.path("spec").hasNonNull("replicas")
                || atLimit(pool)) {
            return Optional.empty();
        }
        JsonNode template = pool.at("/spec/template");
        Stream<Requirement> labels = template.at("/metadata/labels")
                .propertyStream()
                .map(label -> Requirement.equal(label.getKey(), label.getValue().asString("")));
        return Optional.of(new KarpenterPool(
                ApiFields.text(getMetadata().getName()),
                template.at("/spec/taints")
                        .valueStream()
                        .map(taint -> new Taint(text(taint, "key"), text(taint, "value"), text(taint, "effect")))
                        .toList(),
                Stream.concat(
                                labels,
                                template.at("/spec/requirements").valueStream().map(KarpenterNodePool::requirement))
                        .toList()));
    }

    /** Every node has CPU and memory, but a pool that is out of GPUs may still buy other machines. */
    private static boolean atLimit(JsonNode pool) {
        return Stream.of("cpu", "memory", "nodes").anyMatch(resource -> {
            long used = Quantities.parse(resource, text(pool.at("/status/resources"), resource))
                    .orElse(0L);
            return Quantities.parse(resource, text(pool.at("/spec/limits"), resource))
                            .orElse(Long.MAX_VALUE)
                    <= used;
        });
    }

    /** Any comparison counts as "the label is there", which errs towards leaving a pod to Karpenter. */
    private static Requirement requirement(JsonNode written) {
        Requirement.Operator operator = switch (text(written, "operator")) {
            case "In" -> Requirement.Operator.IN;
            case "NotIn" -> Requirement.Operator.NOT_IN;
            case "DoesNotExist" -> Requirement.Operator.DOES_NOT_EXIST;
            default -> Requirement.Operator.EXISTS;
        };
        return new Requirement(
                text(written, "key"),
                operator,
                written.path("values")
                        .valueStream()
                        .map(value -> value.asString(""))
                        .toList());
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).asString("");
    }
}
