package io.plimsoll.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.SettingsErrors;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.EksCluster;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.NodeTemplate;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsCredentialsIT extends AwsFixture {
    private static final EksCluster CLUSTER = new EksCluster("main", "c");

    @Test
    void signsTheTokenThatEksExpects() {
        addCluster("https://127.0.0.1:1");

        ClusterLogin login = open(new AwsAccount(
                        "us-east-1", "test", "test", null, null, null, aws.url().toString(), null))
                .login(CLUSTER);

        assertThat(login.token()).startsWith("k8s-aws-v1.").doesNotContain("=");
        assertThat(request(login))
                .startsWith("https://sts.us-east-1.amazonaws.com/?")
                .contains("X-Amz-Signature=6a1396430927b03e2bec1f4e9dcd0d49670d1cd432f9e98edc35da72b494b478");
        assertThat(login.server()).hasToString("https://127.0.0.1:1");
        assertThat(login.certificateAuthority()).isEqualTo("PEM");
        assertThat(login.expiresAt()).isEqualTo(time.instant().plus(Duration.ofMinutes(14)));
    }

    @Test
    void saysWhyAClusterCannotBeSignedInTo() {
        assertThat(failureOf(() -> cloud.login(CLUSTER)).message())
                .contains("ResourceNotFoundException", "/clusters/c");
        aws.account.eks.put("/clusters/c", Map.of("status", "CREATING"));
        assertThat(failureOf(() -> cloud.login(CLUSTER)).message()).contains("no address yet");
        addCluster("http://127.0.0.1:1");
        assertThat(failureOf(() -> cloud.login(CLUSTER)).message()).contains("without HTTPS");
    }

    @Test
    void assumesARoleAndRenewsItBeforeATokenCouldOutlastIt() {
        addCluster("https://127.0.0.1:1");
        aws.account.roleLasts = Duration.ofMinutes(21);
        Cloud assumed = open(withRole("agreed"));

        assertThat(request(assumed.login(CLUSTER))).contains("X-Amz-Security-Token=role-token");
        assertThat(aws.lastKey).isEqualTo("role");
        assumed.identity();
        assertThat(aws.count("AssumeRole")).isOne();

        aws.calls.clear();
        aws.account.roleLasts = Duration.ofMinutes(19);
        Cloud expiring = open(withRole("agreed"));
        expiring.identity();
        aws.account.roleLasts = Duration.ofHours(1);
        expiring.identity();
        expiring.identity();
        assertThat(aws.count("AssumeRole")).isEqualTo(2);
    }

    @Test
    void anAnswerWithoutTheRolesCredentialLeavesNoDoubt() {
        aws.cannedBody = "<AssumeRoleResponse><AssumeRoleResult/></AssumeRoleResponse>";

        assertThat(failureOf(open(withRole("agreed"))::identity))
                .isEqualTo(CloudFailure.of(
                        CloudFailure.Kind.THROTTLED, "The answer to sts:AssumeRole holds no credential."));
    }

    @Test
    void aWrongExternalIdNamesTheRefusedPermission() {
        CloudFailure failure = failureOf(() -> open(withRole("other")).list(Set.of(ref)));

        assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.REFUSED);
        assertThat(failure.message()).contains("permission sts:AssumeRole");
    }

    @Test
    void aRoleThatCannotBeRenewedJustBeforeAWriteLeavesNoDoubt() {
        aws.account.roleLasts = Duration.ofMinutes(19);
        Cloud assumed = open(withRole("agreed"));
        aws.after = action -> {
            if (action.contains("Describe")) {
                // The SDK uses credentials that were due for renewal when they came for one second more.
                await().pollDelay(Duration.ofMillis(1100)).until(() -> true);
                aws.refuse("AssumeRole", FakeAwsError.broken());
            }
        };

        CloudFailure failure =
                failureOf(() -> assumed.grow(ref, new GrowRequest(UUID.randomUUID(), "g", 0, 1, NodeTemplate.UNKNOWN)));

        assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
        assertThat(failure.message()).contains("sts:AssumeRole");
    }

    @Test
    void doesNotRepeatASessionTokenThatAwsQuotes() {
        Cloud wrong = open(new AwsAccount(
                "eu-west-1",
                "test",
                "mistaken",
                "session-token",
                null,
                null,
                aws.url().toString(),
                null));
        assertThat(failureOf(wrong::identity).message())
                .contains("credential", "SignatureDoesNotMatch")
                .doesNotContain("session-token", "Canonical");

        aws.refuse("sts", new FakeAwsError(400, "ExpiredToken", "session-token has expired"));
        Cloud expired = open(new AwsAccount(
                "eu-west-1",
                "test",
                "test",
                "session-token",
                null,
                null,
                aws.url().toString(),
                null));
        assertThat(failureOf(expired::identity).message()).endsWith("[hidden] has expired");
    }

    @Test
    void aKeyWorksWithTheLineEndsThatItWasSavedWith() {
        AwsAccount pasted = new AwsAccount(
                "eu-west-1", " test\r\n", "test\n", "", null, null, aws.url().toString(), null);

        assertThat(faults(pasted::check)).isEmpty();
        assertThat(open(pasted).identity()).endsWith("user/plimsoll");
        assertThat(pasted.toString()).doesNotContain("test");
    }

    @Test
    void namesEveryFieldThatIsWrong() {
        assertThat(faults(new AwsAccount(
                        "eu-west-1.example.com/",
                        "a b",
                        null,
                        null,
                        new AwsAccount.AssumeRole("plimsoll", "x"),
                        null,
                        "ftp://x",
                        null)::check))
                .containsExactlyInAnyOrder(
                        "region",
                        "accessKeyId",
                        "secretAccessKey",
                        "assumeRole.arn",
                        "assumeRole.externalId",
                        "endpoint");
        assertThat(faults(new AwsAccount(
                        "us-gov-west-1", "a", null, null, null, true, aws.url().toString(), null)::check))
                .containsExactly("hostIdentity", "endpoint");
        assertThat(faults(new AwsAsg("main", "arn:aws:autoscaling:x")::check)).containsExactly("name");
        assertThat(faults(new EksNodeGroup("main", "../other", null)::check)).containsExactly("cluster", "name");
    }

    @ParameterizedTest
    @CsvSource({
        "https://sqs.eu-west-1.amazonaws.com/123456789012/plimsoll, 0",
        "https://sqs.eu-west-1.amazonaws.com/123456789012/a.fifo, 0",
        "https://sqs.us-east-1.amazonaws.com/123456789012/plimsoll, 1",
        "arn:aws:sqs:eu-west-1:123456789012:plimsoll, 1",
        "plimsoll, 1",
        "'', 1"
    })
    void takesAQueueOnlyByItsUrlInTheAccountsRegion(String queue, int faults) {
        assertThat(faults(new AwsAccount("eu-west-1", "a", "b", null, null, null, null, queue)::check))
                .isEqualTo(Collections.nCopies(faults, "interruptionQueue"));
    }

    private Cloud open(AwsAccount settings) {
        return rig.open(settings, Networks.DIRECT);
    }

    private AwsAccount withRole(String externalId) {
        return new AwsAccount(
                "eu-west-1",
                "test",
                "test",
                null,
                new AwsAccount.AssumeRole(FakeAccount.ROLE, externalId),
                null,
                aws.url().toString(),
                null);
    }

    private void addCluster(String endpoint) {
        aws.account.eks.put(
                "/clusters/c", Map.of("endpoint", endpoint, "certificateAuthority", Map.of("data", "UEVN")));
    }

    private static String request(ClusterLogin login) {
        return new String(
                Base64.getUrlDecoder().decode(login.token().substring("k8s-aws-v1.".length())), StandardCharsets.UTF_8);
    }

    private static List<String> faults(Consumer<SettingsErrors> check) {
        List<String> fields = new ArrayList<>();
        check.accept((field, message) -> fields.add(field));
        return fields;
    }
}
