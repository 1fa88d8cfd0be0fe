package io.plimsoll.cloud.openstack;

import static io.plimsoll.cloud.openstack.OpenstackFixtures.failureOf;
import static io.plimsoll.model.group.CloudFailure.Kind.REFUSED;
import static io.plimsoll.model.group.CloudFailure.Kind.THROTTLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.cloud.openstack.client.OpenstackConnector;
import io.plimsoll.model.group.CloudFailure;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openstack4j.core.transport.internal.HttpExecutor;

/** Tests signing in and listing, including the cases that openstack4j's own behaviour would get wrong. */
class SignInAndListingIT extends OnFakeOpenstack {
    private static final String TOKENS = "POST /identity";

    @Test
    void theLibraryUsesOurConnector() {
        assertThat(HttpExecutor.create().getExecutorName()).isEqualTo(OpenstackConnector.NAME);
    }

    @ParameterizedTest(name = "on {0} threads")
    @ValueSource(ints = {1, 4})
    void twoAccountsNeverActAsEachOther(int threads) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try (OpenstackRig other = new OpenstackRig(time, true)) {
            other.addGroup("g", 5);
            Cloud second = other.open();
            List<Callable<Integer>> reads = IntStream.range(0, 12)
                    .<Callable<Integer>>mapToObj(turn -> () -> (turn % 2 == 0 ? cloud : second)
                            .list(Set.of(group))
                            .groups()
                            .get(group)
                            .size())
                    .toList();

            List<Future<Integer>> sizes = pool.invokeAll(reads);
            pool.submit(() -> cloud.remove(group, server(0).id(), UUID.randomUUID()))
                    .get();

            for (int turn = 0; turn < sizes.size(); turn++) {
                assertThat(sizes.get(turn).get()).isEqualTo(turn % 2 == 0 ? 2 : 5);
            }
            assertThat(List.of(rig.running("g").size(), other.running("g").size()))
                    .containsExactly(1, 5);
        } finally {
            pool.shutdownNow();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/compute/v2.1/servers/detail", "/compute/v2.1/os-server-groups", "/network/v2.0/ports"})
    void aListingThatIsNotFoundIsNotEmpty(String path) {
        fake.answer("GET " + path, Answer.of(404, "Not Found"));

        assertThat(failureOf(this::slice).message()).contains(path, "404");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "<html>Maintenance</html>", "{\"servers\": [{\"id\""})
    void anAnswerWithoutAWholeListIsNotEmpty(String body) {
        fake.answer("GET /compute/v2.1/servers", Answer.of(200, body));

        assertThat(failureOf(this::slice).kind()).isEqualTo(THROTTLED);
    }

    @Test
    void readsEveryPageWithoutFollowingLinks() {
        GroupRef last = new GroupRef("last", rig.addGroup("last", 3));
        fake.nova.pageSize = 1;
        fake.neutron.pageSize = 1;

        assertThat(slice(last).machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .isEqualTo(rig.running("last"));
        assertThat(listed(last).hazards()).isEmpty();
    }

    @Test
    void aFailedSecondPageFailsTheListing() {
        fake.nova.pageSize = 1;
        fake.before = call -> call.query().containsKey("marker") ? Answer.of(503, "") : null;

        assertThat(failureOf(this::slice).message()).contains("503");
    }

    @Test
    void aHundredGroupsTakeFourRequests() {
        Set<GroupRef> groups = IntStream.range(0, 100)
                .mapToObj(i -> new GroupRef("n" + i, rig.addGroup("n" + i, 1)))
                .collect(Collectors.toSet());
        cloud.list(groups);
        fake.calls.clear();

        assertThat(cloud.list(groups).groups()).hasSize(100);
        assertThat(fake.calls).hasSize(4);
    }

    @Test
    void aNovaThatIsTooOldSaysSo() {
        fake.answer("GET /compute", Answer.error(406, "computeFault", "Version 2.64 is not supported by the API."));

        assertThat(failureOf(this::slice))
                .returns(REFUSED, CloudFailure::kind)
                .extracting(CloudFailure::message)
                .asString()
                .contains("2.64 is not supported");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'projectName': 'p'                        | {'id':'default'} | {'name':'p','domain':{'id':'default'}}
            'projectName': 'p', 'userDomainName': 'u' | {'name':'u'}     | {'name':'p','domain':{'name':'u'}}
            'projectName': 'p', 'projectDomainName': 'd' | {'id':'default'} | {'name':'p','domain':{'name':'d'}}
            'projectId': '371a'                       | {'id':'default'} | {'id':'371a'}
            """)
    void aPasswordIsScopedToItsProject(String fields, String userDomain, String project) {
        String identity = rig.open("'username': 'demo', 'password': 'right-secret', " + fields)
                .identity();

        assertThat(identity).contains("user demo", fake.project, "RegionOne");
        var auth = fake.calls(TOKENS).get(0).body().path("auth");
        assertThat(auth.fieldNames()).toIterable().containsExactly("identity", "scope");
        assertThat(auth.at("/identity/methods")).hasToString("[\"password\"]");
        assertThat(auth.at("/identity/password/user/name").asText()).isEqualTo("demo");
        assertThat(auth.at("/identity/password/user/domain")).hasToString(userDomain.replace('\'', '"'));
        assertThat(auth.at("/scope/project")).hasToString(project.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/identity/", "/identity/v3", "/identity/v3/"})
    void anApplicationCredentialHasNoScopeWhateverTheFormOfTheAddress(String path) {
        rig.open("'authUrl': '" + fake.url() + path
                        + "', 'applicationCredential': {'id': 'a', 'secret': 'right-secret'}")
                .identity();

        assertThat(fake.calls(TOKENS))
                .singleElement()
                .matches(call -> !call.body().path("auth").has("scope"));
    }

    @Test
    void aWrongRegionIsToldTheRightOnes() {
        Cloud elsewhere = rig.open("'region': 'Mars', 'applicationCredential': {'id': 'a', 'secret': 'right-secret'}");

        assertThat(failureOf(elsewhere::identity).message()).contains("region Mars", "public in RegionOne");
    }

    @Test
    void aTokenIsKeptAndThenRenewedBeforeItEnds() {
        slice();
        time.advance(Duration.ofMinutes(40));
        slice();
        assertThat(fake.calls(TOKENS)).hasSize(1);

        time.advance(Duration.ofMinutes(10));
        slice();
        assertThat(fake.calls(TOKENS)).hasSize(2);
    }

    @Test
    void aTokenThatIsRevokedJustBeforeAWriteIsReplaced() {
        fake.before = call -> {
            if (call.is("POST /compute")) {
                fake.tokens.clear();
                fake.heal();
            }
            return null;
        };

        cloud.grow(group, request(1));

        assertThat(rig.launched("g")).isEqualTo(3);
        assertThat(fake.calls(TOKENS)).hasSize(2);
    }

    @Test
    void aLostTokenLeavesNoWriteInDoubt() {
        fake.answer(TOKENS, Answer.NONE);

        assertThat(failureOf(() -> cloud.grow(group, request(1))).kind()).isEqualTo(THROTTLED);
    }
}
