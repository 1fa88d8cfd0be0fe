package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.aws.settings.EksCluster;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LeastPermissionsIT extends AwsFixture {
    @Test
    void theObservingPolicyAllowsExactlyWhatReadingSends() {
        group.add(ZONE_A);
        group.launch.asConfiguration = true;
        group.launch.spot = true;
        rig.addFailedLaunches("g", 1);
        aws.account.eks.put(
                "/clusters/prod",
                Map.of("endpoint", "https://127.0.0.1:1", "certificateAuthority", Map.of("data", "UEVN")));

        cloud.list(Set.of(ref, nodeGroup("jobs", 1)));
        cloud.discover();
        cloud.login(new EksCluster("main", "prod"));

        assertThat(Set.copyOf(aws.calls)).isEqualTo(allowedBy("observe.json"));
    }

    @Test
    void theActingPolicyAddsExactlyWhatResizingSends() {
        GroupRef managed = nodeGroup("jobs", 2);
        FakeGroup asg = rig.group("jobs");

        grow(managed, 2, 1);
        cloud.protect(
                managed, asg.name, asg.members.stream().map(member -> member.id).toList(), true);
        cloud.trimUnfilled(managed, asg.name);
        remove(managed, asg.members.get(0));

        Set<String> sent = new HashSet<>(aws.calls);
        sent.removeAll(allowedBy("observe.json"));
        assertThat(sent).isEqualTo(allowedBy("act.json"));
    }

    @Test
    void theQueuesPolicyAllowsExactlyWhatReadingItSends() {
        Cloud queued = rig.open(rig.withQueue(), Networks.DIRECT);

        queued.receiveMessages();
        queued.deleteMessages(List.of(new QueueMessage("receipt", List.of())));

        // A batch needs the permission for a single message.
        assertThat(aws.calls)
                .map(call -> call.replace("Batch", ""))
                .containsExactlyInAnyOrderElementsOf(allowedBy("queue.json"));
    }

    private static Set<String> allowedBy(String file) {
        return new JsonMapper()
                .readTree(Path.of("deploy", "aws", file))
                .path("Statement")
                .valueStream()
                .flatMap(statement -> statement.path("Action").valueStream())
                .map(JsonNode::asString)
                .collect(Collectors.toSet());
    }
}
