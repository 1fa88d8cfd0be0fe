package io.plimsoll.cloud.openstack;

import java.util.Objects;
import org.openstack4j.api.identity.EndpointURLResolver;
import org.openstack4j.core.transport.HttpExecutorService;
import org.openstack4j.core.transport.HttpMethod;
import org.openstack4j.core.transport.HttpRequest;
import org.openstack4j.core.transport.HttpResponse;
import org.openstack4j.model.identity.URLResolverParams;

/**
 * Hands openstack4j's requests to their account's {@link Wire}. It is found as a service, ahead of the library's own
 * connector, which follows redirects with the token, may send a write twice, and cannot log in to a proxy.
 */
public final class Connector implements HttpExecutorService {
    static final String NAME = "Plimsoll";

    /**
     * Travels in each request's configuration. It also replaces the library's resolver, which remembers addresses for
     * the life of the process.
     */
    record Route(Wire wire, Login login) implements EndpointURLResolver {
        @Override
        public String findURLV3(URLResolverParams wanted) {
            return login.endpoint(wanted.type.getType());
        }

        @Override
        public String findURLV2(URLResolverParams wanted) {
            return findURLV3(wanted);
        }
    }

    @Override
    public <R> HttpResponse execute(HttpRequest<R> request) {
        Route route = (Route) Objects.requireNonNull(request.getConfig().getEndpointURLResolver());
        return route.wire().send(request, request.getMethod() != HttpMethod.GET);
    }

    @Override
    public String getExecutorDisplayName() {
        return NAME;
    }
}
