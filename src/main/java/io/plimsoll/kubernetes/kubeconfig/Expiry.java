package io.plimsoll.kubernetes.kubeconfig;

import io.plimsoll.kubernetes.ClusterAccess.Credentials;
import io.plimsoll.kubernetes.Pem;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** When credentials stop working, as far as they say themselves. */
final class Expiry {

    private Expiry() {}

    static Optional<Instant> of(Credentials credentials) {
        return Stream.concat(
                        Optional.ofNullable(credentials.certificate()).flatMap(Expiry::ofCertificate).stream(),
                        Optional.ofNullable(credentials.token()).flatMap(Expiry::ofToken).stream())
                .min(Comparator.naturalOrder());
    }

    private static Optional<Instant> ofCertificate(String pem) {
        return Pem.certificates(pem).stream()
                .findFirst()
                .map(leaf -> leaf.getNotAfter().toInstant());
    }

    private static Optional<Instant> ofToken(String token) {
        String[] parts = token.split("\\.", -1);
        if (parts.length != 3) {
            return Optional.empty();
        }
        try {
            JsonNode expiry = JsonMapper.shared()
                    .readTree(Base64.getUrlDecoder().decode(parts[1]))
                    .path("exp");
            return expiry.isNumber()
                    ? Optional.of(Instant.ofEpochSecond(expiry.numberValue().longValue()))
                    : Optional.empty();
        } catch (IllegalArgumentException | JacksonException | DateTimeException notAJwt) {
            return Optional.empty();
        }
    }
}
