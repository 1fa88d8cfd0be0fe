package io.plimsoll.api.openapi;

import static java.util.Objects.requireNonNull;

import io.plimsoll.api.body.Body;
import io.plimsoll.api.security.RouteGuard;
import io.plimsoll.api.write.WriteRequest;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MapSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.method.HandlerMethod;

/**
 * Adds to each OpenAPI operation the role, headers, body and errors that follow from its route. The operation's id is
 * the name of the route's method.
 */
@Component
final class OperationConventions implements OperationCustomizer {
    private static final String JSON = "application/json";
    private static final String CSV = "text/csv";
    private static final String CSV_EXAMPLE = """
            key,cost,idle,currency,since,until,estimatedShare,prepaidShare,complete
            "prod",412.80,96.15,USD,2026-03-01T00:00:00Z,2026-04-01T00:00:00Z,0.000000,0.000000,true
            """;

    @Override
    public Operation customize(Operation operation, HandlerMethod route) {
        String role = RouteGuard.roleFor(route).name();
        operation.addExtension("x-role", role);
        operation.setDescription(
                (Objects.toString(operation.getDescription(), "") + " Needs the role `" + role + "`.").strip());
        ApiResponses responses = operation.getResponses();
        responses.values().forEach(OperationConventions::withoutYaml);
        // springdoc reads @Nullable as "may be sent as null", which no query parameter can be.
        Stream.ofNullable(operation.getParameters())
                .flatMap(List::stream)
                .forEach(parameter -> parameter.getSchema().setNullable(null));
        for (MethodParameter parameter : route.getMethodParameters()) {
            Class<?> type = parameter.getParameterType();
            if (type == WriteRequest.class) {
                describeWrite(operation, route, parameter);
            } else if (type == Body.class) {
                describeBody(operation, route, parameter);
            } else if (type == HttpServletResponse.class && route.hasMethodAnnotation(GetMapping.class)) {
                addETag(responses);
            }
        }
        if (route.hasMethodAnnotation(PutMapping.class)) {
            ApiResponse replaced = requireNonNull(responses.get("200"));
            responses.addApiResponse(
                    "201",
                    new ApiResponse()
                            .description("Created")
                            .content(replaced.getContent())
                            .headers(new TreeMap<>(Objects.requireNonNullElse(replaced.getHeaders(), Map.of()))));
            operation.addParametersItem(header("If-None-Match", "With `*`, answer 412 if the resource exists."));
        }
        completeSuccesses(responses, route);
        ErrorResponses.addTo(operation, route);
        return operation;
    }

    private static void describeWrite(Operation operation, HandlerMethod route, MethodParameter parameter) {
        operation.addParametersItem(
                new QueryParameter()
                        .name(WriteRequest.DRY_RUN)
                        .required(false)
                        .schema(new BooleanSchema())
                        .description(
                                "Checks the write as usual, and stores nothing. For a cluster or group it says what the planner would then do, and for a cloud account whether the credentials work."));
        if (!route.hasMethodAnnotation(PostMapping.class)) {
            operation.addParametersItem(header("If-Match", "Answer 412 unless the resource still has this ETag."));
        }
        if (!route.hasMethodAnnotation(DeleteMapping.class)) {
            describeBody(operation, route, parameter);
            addETag(operation.getResponses());
        }
    }

    private static void describeBody(Operation operation, HandlerMethod route, MethodParameter parameter) {
        String resource = SchemaNames.of(
                ResolvableType.forMethodParameter(parameter).getGeneric().toClass());
        boolean patch = route.hasMethodAnnotation(PatchMapping.class);
        operation.requestBody(patch ? patchOf(resource) : whole(resource).required(!parameter.isOptional()));
        // Generators would otherwise name the argument after its schema, which clashes with a path parameter.
        operation.addExtension("x-codegen-request-body-name", patch ? "patch" : "body");
    }

    private static void addETag(ApiResponses responses) {
        Header etag = new Header()
                .schema(new StringSchema())
                .description("For If-Match. It covers the spec, not the status.");
        responses.values().forEach(response -> response.addHeaderObject("ETag", etag));
    }

    private static void completeSuccesses(ApiResponses responses, HandlerMethod route) {
        ApiResponse ok = responses.get("200");
        if (ok != null && route.hasMethodAnnotation(DeleteMapping.class)) {
            ok.setDescription("The answer to a dry run");
            responses.addApiResponse("204", new ApiResponse().description("Removed"));
        }
        ApiResponse created = responses.get("201");
        if (created != null) {
            created.addHeaderObject(
                    "Location",
                    new Header()
                            .schema(new StringSchema())
                            .description("The new resource's path. Absent in a dry run."));
        }
    }

    /**
     * Leaves out YAML, because generated clients would accept it and cannot read it. They get JSON in preference to
     * CSV.
     */
    private static void withoutYaml(ApiResponse response) {
        if (response.getContent() != null && !response.getContent().containsKey("text/event-stream")) {
            boolean csv = response.getContent().containsKey(CSV);
            Content listed =
                    content(response.getContent().values().iterator().next().getSchema(), JSON);
            response.setContent(
                    csv
                            ? listed.addMediaType(CSV, new MediaType().schema(new StringSchema().example(CSV_EXAMPLE)))
                            : listed);
        }
    }

    private static RequestBody whole(String resource) {
        return new RequestBody().required(true).content(content(reference(resource), JSON, "application/yaml"));
    }

    /**
     * Describes a patch as a plain map, because a generated class cannot tell a field to remove from one that is not
     * set.
     */
    private static RequestBody patchOf(String resource) {
        return new RequestBody()
                .required(true)
                .description("A JSON merge patch (RFC 7396) of a `" + resource
                        + "`: null removes a field, and lists are replaced whole.")
                .content(content(
                        new MapSchema().additionalProperties(true),
                        "application/merge-patch+json",
                        JSON,
                        "application/yaml"));
    }

    private static HeaderParameter header(String name, String description) {
        HeaderParameter header = new HeaderParameter();
        header.name(name).description(description).schema(new StringSchema());
        return header;
    }

    private static Schema<?> reference(String name) {
        return new Schema<>().$ref(name);
    }

    private static Content content(Schema<?> schema, String... mediaTypes) {
        Content content = new Content();
        for (String mediaType : mediaTypes) {
            content.addMediaType(mediaType, new MediaType().schema(schema));
        }
        return content;
    }
}
