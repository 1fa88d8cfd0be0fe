package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.io.IOException;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.openstack4j.core.transport.ClientConstants;
import org.openstack4j.core.transport.HttpRequest;

/**
 * Says what the failure of a request means.
 *
 * @param write whether it may change anything in the cloud
 */
record Exchange(HttpRequest<?> request, boolean write) {
    private static final int MOST_WORDS = 500;

    CloudFailure rejected(int status, String body) {
        String words = words(body);
        String said = "%s answered %d. %s".formatted(title(), status, words).strip();
        if (status == 429) {
            return CloudFailure.of(Kind.THROTTLED, "The cloud is throttling. " + said);
        }
        if (status >= 500 || status == 408) {
            return CloudFailure.of(write ? Kind.UNKNOWN_OUTCOME : Kind.THROTTLED, said);
        }
        return Quotas.namedIn(words)
                .map(quota -> new CloudFailure(Kind.QUOTA, words, quota))
                .orElseGet(() -> CloudFailure.of(Kind.REFUSED, cause(status) + said));
    }

    CloudFailure broken(IOException cause, boolean sent) {
        String said = title() + " got no answer: " + cause;
        if (sent) {
            return CloudFailure.of(write ? Kind.UNKNOWN_OUTCOME : Kind.THROTTLED, said);
        }
        if (cause instanceof SSLPeerUnverifiedException || cause.getCause() instanceof CertificateException) {
            return CloudFailure.of(Kind.REFUSED, "The certificate is not trusted; check certificateAuthority. " + said);
        }
        // OkHttp has no type of its own for this.
        return said.contains("authenticate with proxy")
                ? CloudFailure.of(Kind.REFUSED, cause(407) + said)
                : CloudFailure.of(Kind.THROTTLED, said);
    }

    CloudFailure garbled() {
        return CloudFailure.of(write ? Kind.UNKNOWN_OUTCOME : Kind.THROTTLED, title() + " was not answered in JSON.");
    }

    private static String cause(int status) {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> "Plimsoll follows no redirect. ";
            case 401 -> "The credential was not accepted. ";
            case 403 -> "The account lacks a permission. ";
            case 407 -> "The proxy did not accept the login in proxyUrl. ";
            default -> "";
        };
    }

    private String title() {
        return request.getMethod() + " " + URI.create(request.getUrl().replaceFirst("\\?.*", ""));
    }

    /** Each service wraps its message differently. Nova quotes a value that it refuses, and that may be the user data. */
    private String words(String body) {
        JsonNode message = Json.parse(body).findPath("message");
        String words = (message.isTextual() ? message.asText() : body);
        for (String secret : secrets()) {
            words = words.replace(secret, "[hidden]");
        }
        words = words.replaceAll("</?(?:html|head|title|body|h1|br|hr|p|center)\\b[^>]*>", " ")
                .replaceAll("\\s+", " ")
                .strip();
        return words.length() > MOST_WORDS ? words.substring(0, MOST_WORDS) + "…" : words;
    }

    private List<String> secrets() {
        JsonNode sent = Json.parse(request.getJson());
        Object token = request.getHeaders().getOrDefault(ClientConstants.HEADER_X_AUTH_TOKEN, "");
        return Stream.of(
                        sent.at("/server/user_data").asText(),
                        sent.at("/auth/identity/password/user/password").asText(),
                        sent.at("/auth/identity/application_credential/secret").asText(),
                        token.toString())
                .filter(secret -> !secret.isEmpty())
                .toList();
    }
}
