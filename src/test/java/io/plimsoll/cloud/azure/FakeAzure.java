package io.plimsoll.cloud.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Serves Entra ID's token endpoint and the parts of Resource Manager that the provider uses, on loopback. */
final class FakeAzure implements AutoCloseable {
    static final String SUBSCRIPTION = "0b1f6471-1bf0-4dda-aec3-cb9272f09590";
    static final String SUBSCRIPTION_PATH = "/subscriptions/" + SUBSCRIPTION;
    static final String CLIENT = "535fb089-9ff3-47b6-9bfb-4f1264799865";
    static final String SECRET = "a~secret+with&signs=é";
    static final String GROUP = "MC_shop_prod_westeurope";
    static final Reply NO_REPLY = new Reply(0, "", Map.of());

    private static final Pattern SCALE_SET = Pattern.compile(
            "(?i)/resourceGroups/[^/]+/providers/Microsoft.Compute/virtualMachineScaleSets/([^/]+)/?(.*)");
    private static final JsonNode SKUS = json("""
            {'value': [{'resourceType': 'disks', 'name': 'Premium_LRS'}, %s, %s, %s, %s]}""".formatted(
            sku("Standard_D4s_v5", "standardDSv5Family", 4, "16", "'name': 'CpuArchitectureType', 'value': 'x64'"),
            sku("Standard_D2ps_v5", "standardDPSv5Family", 2, "3.5", "'name': 'CpuArchitectureType', 'value': 'Arm64'"),
            sku("Standard_NC16as_T4_v3", "Standard NCASv3_T4 Family", 16, "110", "'name': 'GPUs', 'value': '1'"),
            sku("Standard_NV4as_v4", "standardNVSv4Family", 4, "14", "'name': 'GPUs', 'value': '1'")));

    final Map<String, FakeScaleSet> sets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final ObjectNode aks = json("""
            {'name': 'prod', 'properties': {'nodeResourceGroup': '%s', 'provisioningState': 'Succeeded', 'agentPoolProfiles': []}}
            """.formatted(GROUP.toLowerCase(Locale.ROOT)));
    final List<JsonNode> autoscaleSettings = new ArrayList<>();
    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** Records what no provider may ever do. Closing the fake fails the test if there is any. */
    final List<String> violations = new CopyOnWriteArrayList<>();

    /** Answers in place of the fake, or with null leaves that to it. */
    volatile Function<Request, @Nullable Reply> fault = request -> null;

    volatile String token = "token-1";
    volatile int pageSize = 5;

    private final List<JsonNode> retailPrices = new CopyOnWriteArrayList<>();
    private final Clock clock;
    private final HttpServer server;

    record Request(String method, URI url, Map<String, List<String>> headers, String body) {
        boolean writes() {
            return !method.equals("GET") && !signsIn();
        }

        boolean signsIn() {
            return verb().equals("token");
        }

        /** Returns whether it may count against Compute's rate limit for lists. */
        boolean lists() {
            return verb().matches("virtualMachineScaleSets|virtualMachines");
        }

        /** Returns the last part of the path. */
        String verb() {
            return url.getPath().replaceFirst(".*/", "");
        }

        String header(String name) {
            return String.join(",", headers.getOrDefault(name, List.of()));
        }
    }

    record Reply(int status, String body, Map<String, String> headers) {
        static Reply ok(Object body) {
            return new Reply(200, body.toString(), Map.of());
        }

        static Reply error(int status, String code, String message) {
            ObjectNode body = json("{}");
            body.putObject("error").put("code", code).put("message", message);
            return new Reply(status, body.toString(), status == 429 ? Map.of("Retry-After", "7") : Map.of());
        }
    }

    FakeAzure(Clock clock) {
        this.clock = clock;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    /** Parses JSON in which single quotes stand for double ones. */
    static ObjectNode json(String text) {
        return (ObjectNode) JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    static void merge(ObjectNode into, String fields) {
        json(fields).forEachEntry((name, value) -> {
            if (value.isObject()) {
                merge(into.withObjectProperty(name), value.toString());
            } else {
                into.set(name, value);
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    AzureAccount account(String secret) {
        return new AzureAccount(SUBSCRIPTION, "shop.example", CLIENT, secret, url() + "/", url());
    }

    synchronized FakeScaleSet scaleSet(String name, int running) {
        FakeScaleSet set = new FakeScaleSet(name, clock);
        IntStream.range(0, running).forEach(i -> set.add().start());
        sets.put(name, set);
        return set;
    }

    /** Makes it the scale set of an AKS pool, whose profile has these fields too. */
    synchronized FakeScaleSet inAks(FakeScaleSet set, String fields) {
        ObjectNode pool = json(
                "{'name': '%s', 'mode': 'User', 'maxPods': 30, 'provisioningState': 'Succeeded'}".formatted(set.name));
        merge(pool, fields);
        aks.withArray("/properties/agentPoolProfiles").add(pool);
        return set.with("{'tags': {'aks-managed-poolName': '%s'}}".formatted(set.name));
    }

    /** Adds a row to the Retail Prices API: a size's price on demand for Linux, except for these fields. */
    void retailPrice(String size, double price, String fields) {
        ObjectNode row = json("""
        {'currencyCode': 'USD', 'armRegionName': 'westeurope', 'serviceName': 'Virtual Machines', 'type': 'Consumption',
         'productName': 'Virtual Machines Dsv5 Series', 'skuName': 'D4s v5', 'meterName': 'D4s v5', 'unitOfMeasure': '1 Hour',
         'effectiveStartDate': '2024-05-01T00:00:00Z'}""");
        merge(row.put("armSkuName", size).put("retailPrice", price), fields);
        retailPrices.add(row);
    }

    synchronized void settle() {
        sets.values().forEach(FakeScaleSet::settle);
    }

    synchronized Reply serve(Request request) {
        if (request.signsIn()) {
            return signIn(request);
        }
        if (request.url().getPath().equals("/api/retail/prices")) {
            return retailPage(request);
        }
        if (!request.header("Authorization").equals("Bearer " + token)) {
            return Reply.error(401, "ExpiredAuthenticationToken", "The access token has expired.");
        }
        if (!request.url().getPath().startsWith(SUBSCRIPTION_PATH)
                || !request.url().getQuery().contains("api-version=")) {
            return Reply.error(404, "SubscriptionNotFound", "The subscription could not be found.");
        }
        String path = request.url().getPath().substring(SUBSCRIPTION_PATH.length());
        Matcher named = SCALE_SET.matcher(path);
        if (named.matches() && sets.containsKey(named.group(1))) {
            return serve(request, sets.get(named.group(1)), named.group(2));
        }
        String scope = path.toLowerCase(Locale.ROOT).replaceFirst("/providers/.*", "/");
        return switch (path.toLowerCase(Locale.ROOT).substring(scope.length() - 1)) {
            case "/providers/microsoft.compute/virtualmachinescalesets" ->
                page(
                        request,
                        sets.values().stream()
                                .filter(set -> set.id().toLowerCase(Locale.ROOT).startsWith(SUBSCRIPTION_PATH + scope))
                                .map(FakeScaleSet::describe)
                                .toList());
            case "/providers/microsoft.compute/skus" -> Reply.ok(SKUS);
            case "/providers/microsoft.containerservice/managedclusters" -> page(request, List.of(aks));
            case "/providers/microsoft.insights/autoscalesettings" -> page(request, autoscaleSettings);
            default ->
                path.contains("/operations/")
                        ? Reply.ok(sets.get(request.verb()).operation)
                        : Reply.error(404, "ResourceNotFound", "The resource was not found.");
        };
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(violations).isEmpty();
    }

    private Reply serve(Request request, FakeScaleSet set, String part) {
        if (request.writes()) {
            set.beforeWriting.run();
        }
        Map<String, String> operation = Map.of(
                "Azure-AsyncOperation",
                url() + SUBSCRIPTION_PATH + "/providers/Microsoft.Compute/locations/westeurope/operations/" + set.name
                        + "?api-version=2025-04-01");
        switch (request.method() + " " + part) {
            case "GET ":
                return Reply.ok(set.describe());
            case "GET virtualMachines":
                boolean withView = request.url().getQuery().contains("$expand=instanceView");
                return page(
                        request,
                        set.vms.stream()
                                .filter(vm -> !vm.unlisted)
                                .map(vm -> vm.describe(withView))
                                .toList());
            case "POST delete":
                json(request.body()).path("instanceIds").forEach(id -> set.delete(Integer.parseInt(id.asString())));
                return new Reply(202, "", operation);
            case "PATCH ":
                return resize(request, set)
                        .orElseGet(() -> new Reply(200, set.describe().toString(), operation));
            default:
                return set.vms.stream()
                        .filter(vm -> !request.writes() && part.equals("virtualMachines/" + vm.number))
                        .findFirst()
                        .map(vm -> Reply.ok(vm.describe(false)))
                        .orElse(Reply.error(404, "NotFound", "The entity was not found."));
        }
    }

    /** Returns the refusal, or empty if the new capacity is accepted. */
    private Optional<Reply> resize(Request request, FakeScaleSet set) {
        if (!List.of("", set.etag()).contains(request.header("If-match"))) {
            return Optional.of(Reply.error(412, "PreconditionFailed", "The ETag does not match."));
        }
        if (set.launchError == Kind.QUOTA) {
            List<String> error = FakeScaleSet.ERRORS.get(Kind.QUOTA);
            return Optional.of(Reply.error(409, error.get(0), error.get(1)));
        }
        int capacity = json(request.body()).at("/sku/capacity").asInt();
        if (capacity < set.capacity) {
            violations.add("The capacity of %s was lowered from %d to %d.".formatted(set.name, set.capacity, capacity));
        }
        set.resize(capacity);
        return Optional.empty();
    }

    private Reply signIn(Request request) {
        Set<String> form = Stream.of(request.body().split("&"))
                .map(field -> URLDecoder.decode(field, StandardCharsets.UTF_8))
                .collect(Collectors.toSet());
        boolean known = request.url().getPath().equals("/shop.example/oauth2/v2.0/token")
                && form.equals(Set.of(
                        "grant_type=client_credentials",
                        "client_id=" + CLIENT,
                        "client_secret=" + SECRET,
                        "scope=" + url() + "/.default"));
        return known
                ? Reply.ok(json("{'token_type': 'Bearer', 'expires_in': 3599}").put("access_token", token))
                : new Reply(
                        401,
                        json("{'error': 'invalid_client'}")
                                .put("error_description", "AADSTS7000215: Invalid: " + form)
                                .toString(),
                        Map.of());
    }

    private Reply page(Request request, List<? extends JsonNode> all) {
        String[] query = request.url().getRawQuery().split("&skip=");
        int from = query.length > 1 ? Integer.parseInt(query[1]) : 0;
        ObjectNode page = json("{}");
        page.putArray("value").addAll(all.subList(from, Math.min(all.size(), from + pageSize)));
        if (from + pageSize < all.size()) {
            page.put("nextLink", url() + request.url().getRawPath() + "?" + query[0] + "&skip=" + (from + pageSize));
        }
        return Reply.ok(page);
    }

    /** Its link repeats the filter with the spaces in it. */
    private Reply retailPage(Request request) {
        String[] query = request.url().getQuery().split("&\\$skip=");
        int from = query.length > 1 ? Integer.parseInt(query[1]) : 0;
        ObjectNode page = json("{'NextPageLink': null}");
        retailPrices.stream().skip(from).limit(pageSize).forEach(page.putArray("Items")::add);
        if (from + pageSize < retailPrices.size()) {
            page.put("NextPageLink", url() + "/api/retail/prices?" + query[0] + "&$skip=" + (from + pageSize));
        }
        return Reply.ok(page);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            requests.add(request);
            Reply reply = Optional.ofNullable(fault.apply(request)).orElseGet(() -> serve(request));
            if (!reply.equals(NO_REPLY)) {
                byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private static String sku(String name, String family, int cpus, String memory, String capability) {
        return """
                {'resourceType': 'virtualMachines', 'name': '%s', 'family': '%s',
                 'capabilities': [{'name': 'vCPUs', 'value': '%d'}, {'name': 'MemoryGB', 'value': '%s'}, {%s}]}
                """.formatted(name, family, cpus, memory, capability);
    }
}
