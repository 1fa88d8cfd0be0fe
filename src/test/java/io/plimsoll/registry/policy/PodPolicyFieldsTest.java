package io.plimsoll.registry.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.registry.validation.BadField;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.testing.simulation.PolicyFixture;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class PodPolicyFieldsTest {
    private final FieldChecks checks = new FieldChecks(List.of());

    @Test
    void aListReplacesItsDefaultUnlessItNamesIt() {
        assertThat(read("recreatingOwners").recreatingOwners()).isEmpty();
        assertThat(read("jobPods").jobPods()).isEmpty();
        assertThat(read("recreatingOwners", "defaults", "Widget").recreatingOwners())
                .containsAll(PodPolicy.DEFAULT.recreatingOwners())
                .endsWith("Widget");
        assertThat(read("jobPods", "defaults", "defaults").jobPods()).isEqualTo(PodPolicy.DEFAULT.jobPods());
        assertThat(checks.errors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Widget.example.com",
                "example.com/Widget",
                "example.com/v1beta1/Widget",
                "Widget.v1beta1.example.com"
            })
    void anOwnerMayBeWrittenInAnyUsualWay(String owner) {
        assertThat(read("recreatingOwners", owner).recreatingOwners()).containsExactly("Widget.example.com");
    }

    @Test
    void theCoreGroupHasNoName() {
        assertThat(read("recreatingOwners", "v1/Pod", "Pod.v1").recreatingOwners())
                .containsExactly("Pod");
    }

    @Test
    void theEffectivePolicyReadsBackAsItself() {
        PodPolicy pods = read("jobPods", "defaults", "ci in (a,b),!keep,tier!=db,n>3,empty=");
        Policy policy = new PolicyFixture().pods(pods).build();

        assertThat(PolicySpec.of(policy).over(Policy.DEFAULT, checks)).isEqualTo(policy);
        assertThat(checks.errors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            disposableVolumes | Cache
            disposableVolumes | /tmp
            recreatingOwners  | clonesets.apps.kruise.io
            recreatingOwners  | CloneSet.Apps
            recreatingOwners  | ''
            jobPods           | ' '
            jobPods           | app in a
            """)
    void aBadEntryIsNamed(String field, String entry) {
        read(field, entry);

        assertThat(checks.errors()).extracting(BadField::field).containsExactly("scaleDown." + field + "[0]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"disposableVolumes", "recreatingOwners", "jobPods"})
    void aLongListIsRefusedWithoutBeingRead(String field) {
        read(field, Collections.nCopies(201, "?").toArray(String[]::new));

        assertThat(checks.errors()).extracting(BadField::field).containsExactly("scaleDown." + field);
    }

    private PodPolicy read(String field, String... entries) {
        return JsonMapper.shared()
                .convertValue(Map.of("scaleDown", Map.of(field, List.of(entries))), PolicySpec.class)
                .over(Policy.DEFAULT, checks)
                .scaleDown()
                .drain()
                .pods();
    }
}
