package io.plimsoll.api.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import io.plimsoll.testing.jar.Reply;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Checks replies against an OpenAPI document, more strictly than a client would: an undeclared status, field or value
 * is a fault, and so is a secret in a response.
 */
public final class Contract {
    /** These statuses come from the web server or from a defect, so no operation lists them. */
    private static final Set<Integer> LEFT_TO_DEFAULT = Set.of(406, 500);

    private static final List<String> PROMISED_HEADERS = List.of("ETag", "Location", "Retry-After");
    private static final String RESPONSES = "urn:plimsoll:responses";
    private static final String REQUESTS = "urn:plimsoll:requests";

    private final JsonNode document;
    private final List<PathPattern> paths;
    private final SchemaRegistry schemas;

    public Contract(JsonNode document) {
        this.document = document;
        this.paths = document.path("paths").propertyNames().stream()
                .map(PathPatternParser.defaultInstance::parse)
                .sorted()
                .toList();
        Map<String, String> readings =
                Map.of(RESPONSES, strictlyWithout("writeOnly"), REQUESTS, strictlyWithout("readOnly"));
        this.schemas = SchemaRegistry.withDialect(Dialects.getOpenApi30(), builder -> builder.schemas(readings));
    }

    JsonNode document() {
        return document;
    }

    /** Fails unless the reply is one that the document promises. */
    public void check(HttpRequest request, Reply reply) {
        assertThat(faults(request.method(), request.uri().getRawPath(), reply))
                .as(
                        "%s %s answered %d, and not as the OpenAPI document says",
                        request.method(), request.uri(), reply.status())
                .isEmpty();
    }

    List<String> faults(String method, String path, Reply reply) {
        JsonNode responses = paths.stream()
                .filter(pattern -> pattern.matches(PathContainer.parsePath(path)))
                .findFirst()
                .map(pattern -> document.path("paths").path(pattern.getPatternString()))
                .orElse(MissingNode.getInstance())
                .path(method.toLowerCase(Locale.ROOT))
                .path("responses");
        if (responses.isMissingNode()) {
            boolean served = path.startsWith("/api/")
                    && reply.status() < 400
                    && !Set.of("HEAD", "OPTIONS").contains(method);
            return served ? List.of("The operation is not declared.") : List.of();
        }
        String status = LEFT_TO_DEFAULT.contains(reply.status()) ? "default" : Integer.toString(reply.status());
        if (!responses.has(status)) {
            return List.of("The status is not declared. If it is meant, add it to the route with @Refuses.");
        }
        JsonNode declared = resolved(responses.get(status));
        Stream<String> headers = PROMISED_HEADERS.stream()
                .filter(header -> reply.headers().firstValue(header).isPresent())
                .filter(header -> !declared.path("headers").has(header))
                .map(header -> "The header " + header + " is not declared.");
        return Stream.concat(headers, bodyFaults(declared.path("content"), reply).stream())
                .toList();
    }

    /** The reference is to a schema, as the document writes it. */
    public List<String> faultsInResponse(String reference, JsonNode value) {
        return validate(RESPONSES + reference, value);
    }

    List<String> faultsInRequest(String reference, JsonNode value) {
        return validate(REQUESTS + reference, value);
    }

    /** Returns what a node refers to, directly or in an {@code allOf}, or else the node itself. */
    JsonNode resolved(JsonNode node) {
        JsonNode reference = node.has("allOf") ? node.at("/allOf/0/$ref") : node.path("$ref");
        return reference.isString() ? document.at(reference.asString().substring(1)) : node;
    }

    private List<String> bodyFaults(JsonNode content, Reply reply) {
        if (content.isMissingNode()) {
            return reply.text().isEmpty() ? List.of() : List.of("No body is declared.");
        }
        String type = reply.headers().firstValue("Content-Type").orElse("").split(";")[0];
        // Any JSON response is also available in YAML, which the document states only once.
        boolean yaml = type.equals("application/yaml");
        JsonNode declared = content.path(yaml ? "application/json" : type);
        if (declared.isMissingNode()) {
            return List.of("The media type '" + type + "' is not declared.");
        }
        return type.equals("text/csv")
                ? List.of()
                : faultsInResponse(
                        declared.at("/schema/$ref").asString(),
                        yaml ? YAMLMapper.shared().readTree(reply.text()) : reply.json());
    }

    private List<String> validate(String location, JsonNode value) {
        return schemas
                .getSchema(SchemaLocation.of(location))
                .validate(
                        value,
                        (ExecutionContext run) -> run.executionConfig(config -> config.formatAssertionsEnabled(true)))
                .stream()
                .map(Object::toString)
                .toList();
    }

    /** Returns the schemas with unknown fields forbidden, and without the fields that have the mark. */
    private String strictlyWithout(String mark) {
        JsonNode copy = document.at("/components/schemas").deepCopy();
        for (JsonNode each : copy) {
            ObjectNode schema = (ObjectNode) each;
            schema.remove("example");
            if (schema.path("properties") instanceof ObjectNode fields) {
                fields.removeIf(field -> field.path(mark).asBoolean(false));
                schema.put("additionalProperties", false);
                schema.withArrayProperty("required").removeIf(name -> !fields.has(name.asString()));
            }
        }
        for (JsonNode set : copy.findParents("x-extensible-enum")) {
            ((ObjectNode) set).set("enum", ((ObjectNode) set).remove("x-extensible-enum"));
        }
        return "{\"components\": {\"schemas\": " + copy + "}}";
    }
}
