package io.plimsoll.cloud.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.openstack.client.Flavor;
import io.plimsoll.cloud.openstack.client.NeutronPort;
import io.plimsoll.cloud.openstack.client.NovaServer;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.cloud.openstack.client.ServerGroup;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.cloud.template.DefinitionHash;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openstack4j.model.image.v2.Image;

/** Describes the servers that a group launches, with every name in its settings looked up. */
record ServerSpec(
        OpenstackServers settings,
        Flavor flavor,
        Image image,
        List<PortSpec> portSpecs,
        @Nullable ServerGroup serverGroup,
        Map<String, String> metadata) {

    /** Describes a port that each new server gets. */
    record PortSpec(
            NeutronPort.Networking networking, @Nullable String floatingNetwork) {
        /** Fingerprints are stored, so this text must not follow Java names. */
        private String fingerprint() {
            return "Link[wiring=Wiring[network=%s, subnets=%s, securityGroups=%s, addressPairs=%s], floatingNetwork=%s]"
                    .formatted(
                            networking.network(),
                            networking.subnets(),
                            networking.securityGroups(),
                            networking.addressPairs(),
                            floatingNetwork);
        }
    }

    static ServerSpec of(GroupServers group, OpenstackLookups lookups) {
        OpenstackServers settings = group.settings();
        if (settings.serverGroup() != null && group.serverGroup() == null) {
            throw CloudException.refused("The project has no server group '" + settings.serverGroup() + "'.");
        }
        List<String> securityGroups = requireNonNullElse(settings.securityGroups(), List.<String>of()).stream()
                .map(name -> lookups.id("security group", name))
                .distinct()
                .toList();
        return new ServerSpec(
                settings,
                lookups.flavor(requireNonNull(settings.flavor())),
                lookups.image(requireNonNull(settings.image())),
                requireNonNull(settings.networks()).stream()
                        .map(network -> portSpec(network, securityGroups, lookups))
                        .toList(),
                group.serverGroup(),
                metadata(group, lookups));
    }

    /** Builds the body of the request that creates a server. openstack4j's {@code ServerCreate} has no tags. */
    JsonNode createRequest(String name, String baseName, UUID request, List<NeutronPort> ports) {
        ObjectNode body = unmarkedRequest(name, baseName, request, ports);
        body.withArray("/server/tags").add(ServerDrift.TAG + hash());
        return body;
    }

    /**
     * Hashes the registered settings, with names resolved. The order of a list that has none, and the difference between
     * a name and an id, do not count.
     */
    DefinitionHash hash() {
        OpenstackServers.BootVolume volume = settings.bootVolume();
        List<String> parts = new ArrayList<>(List.of(
                flavor.id(),
                image.getId(),
                userData(),
                requireNonNullElse(settings.availabilityZone(), ""),
                requireNonNullElse(settings.keyName(), ""),
                volume == null ? "" : volume.sizeGib() + " " + requireNonNullElse(volume.type(), ""),
                String.valueOf(Boolean.TRUE.equals(settings.configDrive())),
                new TreeMap<>(requireNonNullElse(settings.metadata(), Map.<String, String>of())).toString()));
        for (PortSpec port : portSpecs) {
            NeutronPort.Networking networking = port.networking();
            parts.addAll(List.of(networking.network(), requireNonNullElse(port.floatingNetwork(), "")));
            Stream.of(networking.subnets(), networking.securityGroups(), networking.addressPairs())
                    .forEach(ids -> parts.add(String.join(" ", new TreeSet<>(ids))));
        }
        return DefinitionHash.of(1, parts);
    }

    private ObjectNode unmarkedRequest(String name, String baseName, UUID request, List<NeutronPort> ports) {
        ObjectNode body = OpenstackJson.object();
        ObjectNode server = body.putObject("server").put("name", name).put("flavorRef", flavor.id());
        ports.forEach(port -> server.withArrayProperty("networks").addObject().put("port", port.id()));
        server.putArray("tags").add("plimsoll-request=" + request);
        ObjectNode sent = server.putObject("metadata");
        metadata.forEach(sent::put);
        // Metadata copied from a kOps server would give every new server the same KopsName.
        sent.remove(NovaServer.KOPS_NAME);
        Optional.ofNullable(settings.kops())
                .ifPresent(kops -> new KopsNames(kops).metadata(baseName).forEach(sent::put));
        server.put("user_data", Base64.getEncoder().encodeToString(userData().getBytes(StandardCharsets.UTF_8)));
        Optional.ofNullable(settings.availabilityZone()).ifPresent(zone -> server.put("availability_zone", zone));
        Optional.ofNullable(settings.keyName()).ifPresent(key -> server.put("key_name", key));
        Optional.ofNullable(settings.configDrive()).ifPresent(wanted -> server.put("config_drive", wanted));
        addDisk(server);
        if (serverGroup != null) {
            body.putObject("os:scheduler_hints").put("group", serverGroup.id());
        }
        return body;
    }

    /** Hashes all that is sent for a server, except its names and the metadata that is copied from current members. */
    String fingerprint() {
        String baseName = Optional.ofNullable(settings.kops())
                .map(kops -> new KopsNames(kops).kopsName(1))
                .orElse("");
        ServerSpec registered = new ServerSpec(
                settings, flavor, image, portSpecs, serverGroup, requireNonNullElse(settings.metadata(), Map.of()));
        List<String> ports = portSpecs.stream().map(PortSpec::fingerprint).toList();

        JsonNode request = registered.unmarkedRequest("", baseName, new UUID(0, 0), List.of());
        return GeneratedNames.digest(request.toString() + ports, 16);
    }

    @Override
    public String toString() {
        return "ServerSpec[" + settings + "]";
    }

    /** Removes what would break a script: a byte-order mark for cloud-init, and Windows line ends for a shell. */
    private String userData() {
        String text = requireNonNull(settings.userData(), "userData").replaceFirst("^\uFEFF", "");
        return text.startsWith("#!") ? text.replace("\r\n", "\n") : text;
    }

    private void addDisk(ObjectNode server) {
        OpenstackServers.BootVolume volume = settings.bootVolume();
        if (volume == null) {
            server.put("imageRef", image.getId());
            return;
        }
        // Nova creates and deletes the volume itself, so a crash of Plimsoll's cannot leave one behind.
        ObjectNode device = server.putArray("block_device_mapping_v2")
                .addObject()
                .put("boot_index", 0)
                .put("source_type", "image")
                .put("uuid", image.getId())
                .put("destination_type", "volume")
                .put("volume_size", volume.sizeGib())
                .put("delete_on_termination", true);
        Optional.ofNullable(volume.type()).ifPresent(type -> device.put("volume_type", type));
    }

    private static Map<String, String> metadata(GroupServers group, OpenstackLookups lookups) {
        OpenstackServers settings = group.settings();
        Map<String, String> registered = requireNonNullElse(settings.metadata(), Map.of());
        if (settings.kops() == null) {
            return registered;
        }
        String network = lookups.networkName(
                requireNonNull(requireNonNull(settings.networks()).get(0).network()));
        Map<String, String> all =
                new TreeMap<>(new KopsNames(settings.kops()).impliedMetadata(registered, group.servers(), network));
        all.putAll(registered);
        return all;
    }

    private static PortSpec portSpec(
            OpenstackServers.Network network, List<String> securityGroups, OpenstackLookups lookups) {
        String floating = network.floatingNetwork();
        return new PortSpec(
                new NeutronPort.Networking(
                        lookups.id("network", requireNonNull(network.network())),
                        Stream.ofNullable(network.subnet())
                                .map(subnet -> lookups.id("subnet", subnet))
                                .toList(),
                        securityGroups,
                        requireNonNullElse(network.allowedAddressPairs(), List.of())),
                floating == null ? null : lookups.id("network", floating));
    }
}
