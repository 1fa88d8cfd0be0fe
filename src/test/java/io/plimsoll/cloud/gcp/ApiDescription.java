package io.plimsoll.cloud.gcp;

import io.plimsoll.testing.Programs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks requests and replies against Google's discovery documents, which describe its APIs' methods and schemas. */
final class ApiDescription {
    private static final List<String> FILES = List.of("compute.v1.json", "container.v1.json", "cloudbilling.v1.json");
    static final Programs DOCUMENTS = Programs.documents("google-apis", FILES, "google-api-python-client=2.193.0");

    private static Optional<ApiDescription> shared;

    private final List<Method> methods = new ArrayList<>();

    private record Method(JsonNode document, JsonNode spec, Pattern path, List<String> variables) {}

    private ApiDescription() {
        for (String file : FILES) {
            JsonNode document = JsonMapper.shared().readTree(DOCUMENTS.path(file));
            collect(document, document);
        }
    }

    /** Returns empty if the documents are not installed. */
    static synchronized Optional<ApiDescription> shared() {
        if (shared == null) {
            shared = DOCUMENTS.condition().isDisabled() ? Optional.empty() : Optional.of(new ApiDescription());
        }
        return shared;
    }

    /** Lists the mismatches in an exchange. The reply is null for an error, whose shape the documents do not give. */
    List<String> faults(FakeGoogle.Request request, JsonNode reply) {
        for (Method method : methods) {
            if (method.spec().path("httpMethod").asString().equals(request.method())) {
                Matcher path = method.path().matcher(request.path());
                if (path.matches()) {
                    return faults(method, path, request, reply);
                }
            }
        }
        return List.of("no method is " + request.method() + " " + request.path());
    }

    private static List<String> faults(Method method, Matcher path, FakeGoogle.Request request, JsonNode reply) {
        List<String> faults = new ArrayList<>();
        Map<String, String> given = new HashMap<>(request.query());
        for (int i = 0; i < method.variables().size(); i++) {
            given.put(method.variables().get(i), path.group(i + 1));
        }
        given.forEach((name, value) -> parameter(method, name, value).ifPresent(faults::add));
        method.spec().path("parameters").forEachEntry((name, spec) -> {
            if (spec.path("required").asBoolean(false) && !given.containsKey(name)) {
                faults.add("parameter " + name + " is required");
            }
        });
        if (method.spec().has("request")) {
            check(method.document(), method.spec().get("request"), request.body(), "request", faults);
        } else if (!request.body().isEmpty()) {
            faults.add("the request takes no body");
        }
        if (reply != null) {
            check(method.document(), method.spec().get("response"), reply, "reply", faults);
        }
        return faults;
    }

    private static Optional<String> parameter(Method method, String name, String value) {
        // Google's servers take their common parameters with a dollar sign too, and options after a semicolon.
        JsonNode common = method.document().path("parameters").path(name.replaceFirst("^\\$", ""));
        JsonNode spec =
                common.isMissingNode() ? method.spec().path("parameters").path(name) : common;
        boolean fits = !spec.isMissingNode()
                && value.matches(spec.path("pattern").asString(".+"))
                && allowed(spec, value.replaceFirst(";.*", ""));
        return fits ? Optional.empty() : Optional.of("parameter " + name + " cannot be " + value);
    }

    private static void check(JsonNode document, JsonNode given, JsonNode value, String where, List<String> faults) {
        JsonNode schema = given.has("$ref")
                ? document.path("schemas").path(given.get("$ref").asString())
                : given;
        if (!fits(schema, value)) {
            faults.add(where + " cannot be " + value);
        } else if (value.isArray()) {
            value.forEach(item -> check(document, schema.get("items"), item, where + "[]", faults));
        } else {
            value.forEachEntry((name, field) -> {
                JsonNode described = schema.path("properties").has(name)
                        ? schema.path("properties").get(name)
                        : schema.get("additionalProperties");
                if (described == null) {
                    faults.add(where + " has no field " + name);
                } else {
                    check(document, described, field, where + "." + name, faults);
                }
            });
        }
    }

    private static boolean fits(JsonNode schema, JsonNode value) {
        return switch (schema.path("type").asString()) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "boolean" -> value.isBoolean();
            case "integer" -> value.isIntegralNumber();
            case "number" -> value.isNumber();
            default ->
                value.isString()
                        && allowed(schema, value.asString())
                        && (!schema.path("format").asString("").endsWith("int64")
                                || value.asString().matches("-?\\d+"));
        };
    }

    private static boolean allowed(JsonNode schema, String value) {
        return !schema.has("enum")
                || schema.get("enum")
                        .valueStream()
                        .anyMatch(one -> one.asString().equals(value));
    }

    private void collect(JsonNode document, JsonNode resource) {
        for (JsonNode spec : resource.path("methods")) {
            String template = "/" + document.path("servicePath").asString()
                    + spec.path("path").asString();
            List<String> variables = new ArrayList<>();
            String path = Pattern.compile("\\{(\\+?)(\\w+)}").matcher(template).replaceAll(variable -> {
                variables.add(variable.group(2));
                String pattern = spec.path("parameters")
                        .path(variable.group(2))
                        .path("pattern")
                        .asString(".+");
                // A variable with a plus spans several segments, and only its pattern tells methods apart.
                return Matcher.quoteReplacement(
                        variable.group(1).isEmpty() ? "([^/]+)" : "(" + pattern.replaceAll("^\\^|\\$$", "") + ")");
            });
            methods.add(new Method(document, spec, Pattern.compile(path), variables));
        }
        resource.path("resources").forEach(inner -> collect(document, inner));
    }
}
