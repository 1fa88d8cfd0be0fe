package io.plimsoll.api.security;

import static io.plimsoll.journal.JournalEntries.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.access.Role;
import io.plimsoll.api.Call;
import io.plimsoll.api.JournalFixture;
import io.plimsoll.api.KnownClouds;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.jar.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Walks the OpenAPI document as it is served, so that a new route is tested automatically. */
class EveryRouteIT extends JournalFixture {
    private static final Pattern VARIABLE = Pattern.compile("/([\\w-]+)/\\{\\w+}");

    /** Holds the value for each path variable, keyed by the path segment before it. */
    private final Map<String, String> theirs = new HashMap<>();

    private record Route(String method, String path, Role documented) {
        /** Returns the role that the docs state for the route. */
        Role needs() {
            boolean reads = method.equals("GET") || path.matches(".*/(imports/.*|simulations|replay)");
            if (path.matches("/api/v1/(tokens|audit-events|encryption-key).*")
                    || (path.contains("/budgets") && !reads)) {
                return Role.ADMIN;
            }
            return reads ? Role.VIEWER : Role.OPERATOR;
        }
    }

    @Test
    void everyRouteNeedsItsRoleAndNoMore() {
        List<Route> routes = routes();
        for (Role role : Role.values()) {
            Client client = token(role.name(), null);
            assertThat(routes).allSatisfy(route -> {
                Reply reply = send(client, route, EveryRouteIT::missing);
                assertThat(route.documented()).isEqualTo(route.needs());
                assertThat(reply.status() == 403)
                        .as("%s: %s", role, reply.text())
                        .isEqualTo(!role.includes(route.needs()));
                assertThat(reply.status()).isNotIn(401, 429, 500);
            });
        }
    }

    @Test
    void noRouteShowsOrChangesWhatIsOutOfScope() {
        giveTheTeamOneOfEverything();
        List<Route> routes = routes();
        List<String> changes = allPages("/api/v1/audit-events?name=" + name, "id");
        Client owner = token("ADMIN", "test=" + name);

        for (Role role : Role.values()) {
            Client stranger = token(role.name(), "test=nobody,env=prod");
            assertThat(routes)
                    .filteredOn(route -> role.includes(route.needs()))
                    .allSatisfy(route -> checkAsStranger(stranger, route));
        }

        assertThat(allPages("/api/v1/audit-events?name=" + name, "id")).isEqualTo(changes);
        assertThat(routes)
                .filteredOn(
                        route -> route.method().equals("GET") && route.path().contains("{"))
                .allSatisfy(route ->
                        assertThat(send(owner, route, this::theirs).status()).isIn(200, 409));
        assertThat(List.of(
                        "clusters",
                        "node-groups",
                        "cloud-accounts",
                        "decisions",
                        "operations",
                        "budgets",
                        "holds",
                        "tokens",
                        "audit-events"))
                .allSatisfy(
                        list -> assertThat(owner.get("/api/v1/" + list).text()).contains(name));
    }

    private void checkAsStranger(Client stranger, Route route) {
        Reply reply = send(stranger, route, this::theirs);
        if (!route.path().contains("{")) {
            assertThat(reply.status())
                    .as(reply.text())
                    .isIn(route.path().contains("encryption-key") ? List.of(403) : List.of(200, 400));
            assertThat(reply.text())
                    .doesNotContain(name)
                    .doesNotContain(cluster.id().toString());
            if (reply.status() == 200 && route.path().endsWith("/fleet")) {
                assertThat(reply.text()).doesNotContainPattern(":[1-9]");
            }
        } else if (route.method().equals("PUT") && route.path().matches("/api/v1/[\\w-]+/\\{\\w+}")) {
            // A PUT would create a missing resource, so it must say that the name is taken.
            assertProblem(reply, 409);
        } else {
            assertProblem(reply, 404);
            String asMissing = send(stranger, route, EveryRouteIT::missing)
                    .json()
                    .path("detail")
                    .asString();
            String kind = route.path().split("/", -1)[3];
            assertThat(reply.json().path("detail").asString())
                    .isEqualTo(asMissing.replace(missing(kind), theirs(kind)));
        }
    }

    private void giveTheTeamOneOfEverything() {
        String selector = "'labelSelector': 'test=" + name + "'";
        Operation drain = JournalEntries.planned(JournalEntries.drain("web", "n2"));
        theirs.put("decisions", decide(JournalEntries.decision(NOW, JournalEntries.drain("web", "n2")), drain));
        theirs.put("operations", drain.id().toString());
        report(JournalEntries.lastPass(NOW, JournalEntries.verdict("n1", "web", Verdict.UNNEEDED)));
        api().put(
                        "/api/v1/cloud-accounts/" + name,
                        ((ObjectNode) json(KnownClouds.account("s"))).set("labels", json("{'test': '" + name + "'}")))
                .ok();
        api().put("/api/v1/budgets/" + name, json("{" + selector + ", 'maxNodes': 5}"))
                .ok();
        api().put("/api/v1/holds/" + name, json("{" + selector + ", 'reason': 'An incident'}"))
                .ok();
        api().post("/api/v1/tokens", Map.of("name", name, "role", "VIEWER", "scope", "test=" + name))
                .ok();
        Stream.of("clusters", "cloud-accounts", "budgets", "holds", "tokens").forEach(kind -> theirs.put(kind, name));
        theirs.putAll(Map.of("node-groups", "web", "nodes", "n1"));
        api().patch(path, json("{'mode': 'ACTIVE'}")).ok();
        theirs.put(
                "rollouts",
                api().post(path + "/node-groups/web/rollouts", json("{'select': 'ALL'}"))
                        .ok()
                        .path("id")
                        .asString());
    }

    private String theirs(String kind) {
        assertThat(theirs).as("Give the team one of these, too").containsKey(kind);
        return theirs.get(kind);
    }

    private static String missing(String kind) {
        return List.of("decisions", "operations", "rollouts").contains(kind) ? new UUID(0, 0).toString() : "missing";
    }

    private List<Route> routes() {
        List<Route> routes = new ArrayList<>();
        api().get("/v3/api-docs")
                .ok()
                .path("paths")
                .forEachEntry((address, methods) -> methods.forEachEntry((method, operation) -> routes.add(new Route(
                        method.toUpperCase(Locale.ROOT),
                        address,
                        Role.valueOf(operation.path("x-role").asString())))));
        assertThat(routes).hasSizeGreaterThan(50);
        return routes;
    }

    /** The body has a field that no route knows, so that nothing is made. */
    private Reply send(Client client, Route route, UnaryOperator<String> names) {
        String address = VARIABLE.matcher(route.path()).replaceAll(found -> "/$1/" + names.apply(found.group(1)));
        Call call = anonymous(route.method(), address).header("Authorization", "Bearer " + client.token());
        if (route.path().endsWith("/events")) {
            // An event stream would never end, so its content is tested elsewhere.
            call.header("Last-Event-ID", "none");
        }
        return List.of("GET", "DELETE").contains(route.method()) ? call.send() : call.send(json("{'unknown': 1}"));
    }
}
