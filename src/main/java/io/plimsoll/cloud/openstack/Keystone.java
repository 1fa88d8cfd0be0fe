package io.plimsoll.cloud.openstack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cloud.CloudException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.openstack4j.core.transport.ClientConstants;
import org.openstack4j.core.transport.HttpRequest;
import org.openstack4j.core.transport.HttpResponse;
import org.openstack4j.openstack.identity.v3.domain.KeystoneToken;

/** Keeps an account's token fresh. openstack4j knows no application credentials, so the request is made here. */
final class Keystone {
    private final OpenstackAccount account;
    private final Wire wire;
    private final Clock clock;
    private @Nullable Login login;

    Keystone(OpenstackAccount account, Wire wire, Clock clock) {
        this.account = account;
        this.wire = wire;
        this.clock = clock;
    }

    synchronized Login login() {
        if (login == null || !clock.instant().isBefore(login.renewAt())) {
            login = signIn();
        }
        return login;
    }

    /** The cloud has refused this token. Another thread may have replaced it already. */
    synchronized void drop(Login refused) {
        if (refused.equals(login)) {
            login = null;
        }
    }

    private Login signIn() {
        // A clouds.yaml gives the address with or without the version.
        String address = requireNonNull(account.authUrl()).replaceFirst("(/v3)?/*$", "") + "/v3";
        Instant asked = clock.instant();
        HttpResponse reply = wire.send(
                HttpRequest.builder()
                        .endpoint(address)
                        .path("/auth/tokens")
                        .methodPost()
                        .json(credentials())
                        .build(),
                false);
        KeystoneToken token = reply.readEntity(KeystoneToken.class);
        token.setId(reply.header(ClientConstants.HEADER_X_SUBJECT_TOKEN));
        token.setEndpoint(address);
        if (token.getId() == null || token.getProject() == null) {
            throw CloudException.refused(address + " gave no token for a project. Check authUrl.");
        }
        // By its lifetime and not its expiry, because Keystone's clock need not agree with ours.
        Duration life = Duration.between(
                token.getIssuedAt().toInstant(), token.getExpires().toInstant());
        return new Login(account, token, asked.plus(life.multipliedBy(4).dividedBy(5)));
    }

    private String credentials() {
        ObjectNode body = Json.object();
        ObjectNode auth = body.putObject("auth");
        ObjectNode identity = auth.putObject("identity");
        OpenstackAccount.ApplicationCredential credential = account.applicationCredential();
        if (credential != null) {
            // Keystone refuses a scope here.
            identity.putArray("methods").add("application_credential");
            identity.putObject("application_credential")
                    .put("id", credential.id())
                    .put("secret", credential.secret());
            return body.toString();
        }
        identity.putArray("methods").add("password");
        identity.putObject("password")
                .putObject("user")
                .put("name", account.username())
                .put("password", account.password())
                .set("domain", domain(account.userDomainName()));
        ObjectNode project = auth.putObject("scope").putObject("project");
        if (account.projectId() != null) {
            project.put("id", account.projectId());
        } else {
            String domain =
                    account.projectDomainName() == null ? account.userDomainName() : account.projectDomainName();
            project.put("name", account.projectName()).set("domain", domain(domain));
        }
        return body.toString();
    }

    private static ObjectNode domain(@Nullable String name) {
        return name == null ? Json.object().put("id", "default") : Json.object().put("name", name);
    }
}
