package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.openstack4j.api.types.ServiceType;
import org.openstack4j.openstack.common.functions.EnforceVersionToURL;
import org.openstack4j.openstack.internal.BaseOpenStackService;

/** The calls that openstack4j lacks: whole listings, and bodies with tags, descriptions and newer microversions. */
final class Api extends BaseOpenStackService {
    private final Session session;
    private final Map<String, String> headers;

    private Api(Session session, ServiceType service, Function<String, String> address, Map<String, String> headers) {
        super(service, address);
        this.session = session;
        this.headers = headers;
    }

    static Api compute(Session session, String microversion) {
        return new Api(
                session,
                ServiceType.COMPUTE,
                Function.identity(),
                Map.of("OpenStack-API-Version", "compute " + microversion));
    }

    static Api network(Session session) {
        return new Api(session, ServiceType.NETWORK, EnforceVersionToURL.instance("/v2.0"), Map.of());
    }

    /** All pages. Behind a load balancer the links often name a host that cannot be reached, so only their presence counts. */
    List<JsonNode> list(String path, String field, Map<String, String> filter) {
        return pages(path, field, filter, session.call(client -> read(path, filter)));
    }

    /** The same, where the cloud may lack the extension that serves the path. */
    List<JsonNode> listIfServed(String path, String field, Map<String, String> filter) {
        return session.find(client -> read(path, filter))
                .map(first -> pages(path, field, filter, first))
                .orElse(List.of());
    }

    Optional<JsonNode> find(String path) {
        return session.find(client -> read(path, Map.of()));
    }

    List<JsonNode> page(String path, String field, Map<String, String> query) {
        return items(session.call(client -> read(path, query)), field);
    }

    /** Returns the new thing's id. */
    String create(String path, String field, JsonNode body) {
        JsonNode made = session.call(client -> post(JsonNode.class, path)
                .headers(headers)
                .json(body.toString())
                .execute());
        return Json.text(made.path(field), "id");
    }

    void update(String path, JsonNode body) {
        session.call(client ->
                put(JsonNode.class, path).headers(headers).json(body.toString()).execute());
    }

    private List<JsonNode> pages(String path, String field, Map<String, String> filter, JsonNode first) {
        Map<String, JsonNode> all = new LinkedHashMap<>();
        JsonNode page = first;
        while (true) {
            List<JsonNode> items = items(page, field);
            items.forEach(item -> all.put(Json.text(item, "id"), item));
            if (items.isEmpty()
                    || !page.path(field + "_links").findValuesAsText("rel").contains("next")) {
                return List.copyOf(all.values());
            }
            Map<String, String> query = new HashMap<>(filter);
            query.put("marker", Json.text(items.get(items.size() - 1), "id"));
            page = session.call(client -> read(path, query));
        }
    }

    private JsonNode read(String path, Map<String, String> query) {
        return get(JsonNode.class, path).headers(headers).params(query).execute();
    }

    private static List<JsonNode> items(JsonNode page, String field) {
        if (!page.path(field).isArray()) {
            throw new CloudException(
                    CloudFailure.of(Kind.THROTTLED, "The cloud's answer has no list of " + field + "."));
        }
        return page.path(field).valueStream().toList();
    }
}
