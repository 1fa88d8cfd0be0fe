package io.plimsoll.cloud.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.azure.FakeAzure.Reply;
import io.plimsoll.cloud.azure.FakeAzure.Request;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArmClientIT extends AzureFixture {
    private final FakeScaleSet set = azure.scaleSet("g", 1);

    @ParameterizedTest
    @ValueSource(strings = {"virtualMachines", "autoscalesettings"})
    void theTokenFollowsNoLinkToAnotherServer(String list) {
        try (FakeAzure other = new FakeAzure(time)) {
            azure.fault = request -> request.verb().equals(list)
                    ? Reply.ok(FakeAzure.json("{'value': [], 'nextLink': '%s/next'}".formatted(other.url())))
                    : null;

            assertThat(whyNotListed(set)).contains("the token goes nowhere else");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void anOperationElsewhereIsNotAskedAboutAndItsGrowStillShows() {
        try (FakeAzure other = new FakeAzure(time)) {
            azure.fault = request ->
                    request.writes() ? new Reply(200, "{}", Map.of("Azure-AsyncOperation", other.url() + "/op")) : null;

            grow(set, 1, 2);

            assertThat(slice(set).target()).isEqualTo(3);
            assertThat(other.requests).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "", "<html>Sign in to the network</html>", "{\"value\": [{\"name\""})
    void anAnswerThatIsNoListIsNotAnEmptyOne(String body) {
        azure.fault = request -> request.verb().equals("virtualMachines") ? Reply.ok(body) : null;

        assertThat(whyNotListed(set)).contains("not a list");
    }

    @Test
    void aThrottledRequestIsNotRepeatedBeforeAzureAllows() {
        Predicate<Request> members = request -> request.verb().equals("virtualMachines");
        azure.fault = request -> members.test(request) ? Reply.error(429, "TooManyRequests", "Later.") : null;
        whyNotListed(set);
        azure.fault = request -> null;

        time.advance(Duration.ofSeconds(6));
        assertThat(whyNotListed(set)).contains("limiting the rate");
        assertThat(calls(members)).isOne();
        time.advance(Duration.ofSeconds(1));
        assertThat(slice(set).machines()).hasSize(1);
    }

    @Test
    void aTokenIsRenewedAtHalfItsLifeOrOnceItIsRefused() {
        listed(set);
        time.advance(Duration.ofMinutes(29));
        listed(set);
        assertThat(calls(Request::signsIn)).isOne();
        time.advance(Duration.ofMinutes(1));
        listed(set);
        assertThat(calls(Request::signsIn)).isEqualTo(2);

        azure.token = "token-2";
        assertThat(whyNotListed(set)).contains("credential");
        assertThat(slice(set).target()).isOne();
    }

    /** The rate limiter knows a call's deadline and priority by its thread. */
    @Test
    void everyPageTakesATurnOnTheCallersThread() {
        FakeScaleSet large = azure.scaleSet("large", 11);
        List<Thread> turns = new CopyOnWriteArrayList<>();
        Supplier<Duration> turn = () -> {
            turns.add(Thread.currentThread());
            return Duration.ofSeconds(30);
        };
        try (Cloud counted = new AzureCloud(
                "main",
                azure.account(FakeAzure.SECRET),
                null,
                new CloudHttpClient(Networks.DIRECT, turn, () -> {}),
                time)) {
            counted.remove(ref(large), large.running().get(10).id(), UUID.randomUUID());
        }

        assertThat(large.capacity).isEqualTo(10);
        assertThat(turns).hasSameSizeAs(azure.requests).containsOnly(Thread.currentThread());
    }

    @Test
    void signingInAndCallingBothGoThroughTheProxy() {
        try (FakeAzure proxy = new FakeAzure(time)) {
            proxy.fault = azure::serve;

            rig.open(azure.account(FakeAzure.SECRET), new CloudNetwork(URI.create(proxy.url()), null))
                    .identity();

            assertThat(proxy.requests).map(Request::verb).containsExactly("token", "virtualMachineScaleSets");
            assertThat(azure.requests).isEmpty();
        }
    }

    @Test
    void aWrongSubscriptionShowsWhenTheCredentialIsTried() {
        AzureAccount wrong = new AzureAccount(
                FakeAzure.CLIENT, "shop.example", FakeAzure.CLIENT, FakeAzure.SECRET, azure.url(), azure.url());

        assertThat(failureOf(rig.open(wrong, Networks.DIRECT)::identity).message())
                .contains("SubscriptionNotFound");
    }

    @Test
    void namesThatWouldChangeAPathAreRefused() {
        List<String> fields = new ArrayList<>();

        new AzureVmss("main", "..", "a/b").check((field, message) -> fields.add(field));
        new AzureVmss("main", "Grün_(old).1", "aks-a_1.b").check((field, message) -> fields.add("valid " + field));
        new AzureAccount("mine", "a/b", null, " ", "ftp://arm", "login").check((field, message) -> fields.add(field));

        assertThat(fields)
                .containsExactly(
                        "resourceGroup",
                        "name",
                        "subscriptionId",
                        "tenantId",
                        "clientId",
                        "clientSecret",
                        "endpoint",
                        "authorityHost");
    }

    @Test
    void aSignInThatAnswers404DoesNotMeanThatTheScaleSetIsGone() {
        slice(set);
        azure.fault = request -> {
            if (request.verb().equals("virtualMachineScaleSets")) {
                // The token runs out before the scale set, which this list lacks, is asked for by name.
                time.advance(Duration.ofDays(1));
                return Reply.ok(FakeAzure.json("{'value': []}"));
            }
            return request.signsIn() ? new Reply(404, "", Map.of()) : null;
        };

        assertThat(whyNotListed(set)).contains("Signing in gave no token");
    }
}
