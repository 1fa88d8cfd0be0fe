package io.plimsoll.sandbox.demo;

import io.plimsoll.access.Caller;
import io.plimsoll.registry.cluster.ClusterRegistry;
import io.plimsoll.registry.cluster.ClusterSpec;
import io.plimsoll.registry.cluster.SavedCluster;
import io.plimsoll.registry.edit.Edit;
import io.plimsoll.registry.edit.Edits;
import io.plimsoll.registry.edit.Precondition;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.springframework.context.annotation.Profile;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Registers the clusters and node groups in {@code demo/clusters.yaml}, in the service's own name. */
@Component
@Profile("demo")
record DemoClusterSpecs(Edits edits, ClusterRegistry clusters, NodeGroupRegistry groups, DemoCosts costs) {
    record Declared(ClusterSpec cluster, Map<String, NodeGroupSpec> nodeGroups) {}

    void register() throws IOException {
        try (InputStream yaml = new ClassPathResource("demo/clusters.yaml").getInputStream()) {
            new YAMLMapper()
                    .readValue(yaml, new TypeReference<Map<String, Declared>>() {})
                    .forEach((name, declared) -> edits.commit(Caller.SERVICE, edit -> register(edit, name, declared)));
        }
    }

    private SavedCluster register(Edit edit, String name, Declared declared) {
        SavedCluster saved = clusters.put(edit, name, SpecDraft.of(declared.cluster()), Precondition.NONE);
        declared.nodeGroups()
                .forEach((group, spec) -> groups.in(name).put(edit, group, SpecDraft.of(spec), Precondition.NONE));
        costs.addPast(clusters.get(Caller.SERVICE, name).settings());
        return saved;
    }
}
