package io.plimsoll.cloud.openstack;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.cloud.openstack.settings.OpenstackAccount;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure;
import java.time.Clock;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import tools.jackson.databind.json.JsonMapper;

/** Builds settings from JSON as a user would send it, written with single quotes for double ones. */
final class OpenstackFixtures {
    private static final JsonMapper MAPPER = new JsonMapper();

    private OpenstackFixtures() {}

    static OpenstackAccount account(String... fields) {
        return read(OpenstackAccount.class, "'region': 'RegionOne'", fields);
    }

    /** A later field replaces an earlier one. */
    static OpenstackServers servers(String... fields) {
        return read(OpenstackServers.class, """
                'account': 'main', 'flavor': 'm1.large', 'image': 'ubuntu', 'networks': [{'network': 'private'}],
                'availabilityZone': 'nova', 'userData': '#!/bin/sh\\njoin --token=hush'""", fields);
    }

    static String kops(String instanceGroup) {
        return "'serverGroup': '%s', 'kops': {'cluster': 'prod.k8s.local', 'instanceGroup': '%s'}"
                .formatted(instanceGroup, instanceGroup);
    }

    static Cloud open(OpenstackAccount account, CloudNetwork network, Clock clock) {
        return new OpenstackCloudFactory()
                .open(
                        new AccountConfig(UUID.randomUUID(), "main", 1, account, network, 1, PriceSettings.DEFAULT),
                        new CallRateLimiter(1_000_000),
                        clock)
                .orElseThrow();
    }

    static CloudFailure failureOf(ThrowingCallable call) {
        return assertThatExceptionOfType(CloudException.class)
                .isThrownBy(call)
                .actual()
                .failure();
    }

    private static <T> T read(Class<T> type, String usual, String... fields) {
        ObjectNode body = OpenstackJson.object();
        Stream.concat(Stream.of(usual), Stream.of(fields))
                .forEach(some -> body.setAll((ObjectNode) OpenstackJson.parse("{" + some.replace('\'', '"') + "}")));
        return MAPPER.readValue(body.toString(), type);
    }
}
