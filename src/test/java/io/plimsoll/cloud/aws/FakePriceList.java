package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.Xml.fields;
import static io.plimsoll.cloud.aws.Xml.items;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Serves the Price List API's GetProducts and EC2's DescribeSpotPriceHistory on loopback, two rows to a page. */
final class FakePriceList implements AutoCloseable {
    private static final int PAGE = 2;

    /** Records every request, named as in an IAM policy. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    /** Runs before each request is carried out, and may throw a {@link FakeAwsError}. */
    volatile Consumer<String> before = action -> {};

    /** These are sent with every answer to GetProducts, whatever was asked. */
    final List<String> strayProducts = new CopyOnWriteArrayList<>();

    private final List<ObjectNode> products = new CopyOnWriteArrayList<>();
    private final List<Xml.Part> spotPrices = new CopyOnWriteArrayList<>();
    private final String region;
    private final HttpServer server;

    FakePriceList(String region) {
        this.region = region;
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Adds an ordinary product for Linux, except for the attributes that are given as name and value. */
    ObjectNode product(String type, String usd, String... attributes) {
        ObjectNode product = (ObjectNode) JsonMapper.shared().readTree("""
                {"serviceCode": "AmazonEC2",
                 "product": {"sku": "S", "productFamily": "Compute Instance", "attributes": {
                   "instanceType": "%s", "regionCode": "%s", "operatingSystem": "Linux", "preInstalledSw": "NA", "tenancy": "Shared",
                   "capacitystatus": "Used", "marketoption": "OnDemand", "licenseModel": "No License required"}},
                 "terms": {
                   "OnDemand": {"S.T": {"priceDimensions": {"S.T.D": {"unit": "Hrs", "pricePerUnit": {"USD": "%s"}}}}},
                   "Reserved": {"S.R": {"priceDimensions": {"S.R.D": {"unit": "Quantity", "pricePerUnit": {"USD": "1234"}}}}}}}""".formatted(type, region, usd));
        for (int i = 0; i < attributes.length; i += 2) {
            product.withObject(attributes[i].equals("productFamily") ? "/product" : "/product/attributes")
                    .put(attributes[i], attributes[i + 1]);
        }
        products.add(product);
        return product;
    }

    void spot(String type, String zone, String product, String price, String since) {
        spotPrices.add(fields(
                "instanceType",
                type,
                "availabilityZone",
                zone,
                "productDescription",
                product,
                "spotPrice",
                price,
                "timestamp",
                since));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String text = new String(body, StandardCharsets.UTF_8);
            String service = Signatures.of(exchange).service();
            boolean json = service.equals("pricing");
            String action = service + ":"
                    + (json
                            ? exchange.getRequestHeaders()
                                    .getFirst("X-Amz-Target")
                                    .replace("AWSPriceListService.", "")
                            : text.replaceFirst("Action=(\\w+).*", "$1"));
            calls.add(action);
            try {
                Signatures.check(exchange, body);
                before.accept(action);
                send(exchange, 200, json ? products(JsonMapper.shared().readTree(text)) : spotPrices(text));
            } catch (FakeAwsError refusal) {
                send(
                        exchange,
                        refusal.status,
                        json
                                ? JsonMapper.shared()
                                        .writeValueAsString(
                                                Map.of("__type", refusal.code, "Message", refusal.getMessage()))
                                : fields(
                                                "Response",
                                                fields(
                                                        "Errors",
                                                        fields(
                                                                "Error",
                                                                fields(
                                                                        "Code",
                                                                        refusal.code,
                                                                        "Message",
                                                                        refusal.getMessage()))))
                                        .markup());
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private String products(JsonNode request) {
        List<String> matching = products.stream()
                .filter(product -> request.path("ServiceCode").equals(product.path("serviceCode")))
                .filter(product -> request.path("Filters")
                        .valueStream()
                        .allMatch(filter -> filter.path("Type").asString().equals("TERM_MATCH")
                                && filter.path("Value")
                                        .equals(product.findValue(
                                                filter.path("Field").asString()))))
                .map(JsonNode::toString)
                .toList();
        int from = Integer.parseInt(request.path("NextToken").asString("0"));
        ObjectNode page = JsonMapper.shared().createObjectNode().put("FormatVersion", "aws_v1");
        Stream.concat(matching.stream().skip(from).limit(PAGE), strayProducts.stream())
                .forEach(page.putArray("PriceList")::add);
        return (from + PAGE < matching.size() ? page.put("NextToken", Integer.toString(from + PAGE)) : page).toString();
    }

    /** As EC2 does, it ends the last page with a token that is empty. */
    private String spotPrices(String form) {
        if (!form.contains("&StartTime=")) {
            throw FakeAwsError.invalid("That would be 90 days of history.");
        }
        int from = form.contains("NextToken=") ? Integer.parseInt(form.replaceFirst(".*NextToken=(\\d+).*", "$1")) : 0;
        return fields(
                        "DescribeSpotPriceHistoryResponse",
                        fields(
                                "spotPriceHistorySet",
                                items(spotPrices.stream().skip(from).limit(PAGE)),
                                "nextToken",
                                from + PAGE < spotPrices.size() ? Integer.toString(from + PAGE) : ""))
                .markup();
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
