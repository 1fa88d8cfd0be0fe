package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.gcp.FakeGoogle.Reply;
import io.plimsoll.cloud.gcp.FakeGoogle.Request;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Fakes the Compute Engine API for one project. It has no resize call, because Plimsoll must never let it choose a VM
 * to delete.
 */
final class FakeCompute {
    static final String BOOTSTRAP_SECRET = "bootstrap-key-of-the-kubelet";
    static final String USUAL_VARS =
            "kube_reserved=cpu=80m,memory=2662Mi,ephemeral-storage=41Gi;os=linux;os_distribution=cos";

    private static final Pattern PATH = Pattern.compile("/compute/v1/projects/" + FakeGoogle.PROJECT
            + "/(?:global|aggregated|(?:zones|regions)/([^/]+))/(\\w+)(?:/([^/]+))?(?:/(\\w+))?");

    final List<FakeMig> migs = new ArrayList<>();
    final FakeOperations operations = new FakeOperations();

    /** The properties of instance templates, by name. */
    final Map<String, ObjectNode> templates = new HashMap<>();

    final Map<String, ObjectNode> machineTypes = new HashMap<>(
            Map.of(
                    "e2-standard-4", yaml("{guestCpus: 4, memoryMb: 16384}"),
                    "n2-highcpu-8", yaml("{guestCpus: 8, memoryMb: 8192, architecture: X86_64}"),
                    "c4-standard-4", yaml("{guestCpus: 4, memoryMb: 15360}"),
                    "t2a-standard-4", yaml("{guestCpus: 4, memoryMb: 16384, architecture: ARM64}"),
                    "g2-standard-24",
                            yaml(
                                    "{guestCpus: 24, memoryMb: 98304, accelerators: [{guestAcceleratorType: nvidia-l4, guestAcceleratorCount: 2}]}")));

    int pageSize = 500;

    static ObjectNode yaml(String text) {
        return (ObjectNode) YAMLMapper.shared().readTree(text);
    }

    /** Adds a MIG, and an instance template of the same name. */
    FakeMig mig(String name, String location) {
        template(name, USUAL_VARS);
        FakeMig mig = new FakeMig(name, location, name);
        migs.add(mig);
        return mig;
    }

    /** Adds an instance template and returns its properties, which a test may change. */
    ObjectNode template(String name, String autoscalerVars) {
        return templateWithKubeEnv(name, "AUTOSCALER_ENV_VARS: " + autoscalerVars);
    }

    ObjectNode templateWithKubeEnv(String name, String kubeEnv) {
        ObjectNode properties = yaml("""
                machineType: e2-standard-4
                disks: [{boot: true, initializeParams: {diskSizeGb: '100', diskType: pd-balanced}}]
                """);
        properties
                .putObject("metadata")
                .putArray("items")
                .addObject()
                .put("key", "kube-env")
                .put("value", "TPM_BOOTSTRAP_KEY: " + BOOTSTRAP_SECRET + "\n" + kubeEnv + "\n");
        templates.put(name, properties);
        return properties;
    }

    void settle() {
        operations.finishAll();
        migs.forEach(FakeMig::settle);
    }

    Reply serve(Request request) {
        Matcher path = PATH.matcher(request.path());
        if (!path.matches()) {
            return Reply.notFound(request);
        }
        String location = path.group(1);
        String name = path.group(3);
        Optional<Reply> reply = switch (path.group(2)) {
            case "instanceGroupManagers" ->
                name == null
                        ? Optional.of(location == null ? aggregated(request) : list(request, location))
                        : migs.stream()
                                .filter(mig -> mig.name.equals(name) && mig.location.equals(location))
                                .findFirst()
                                .map(mig -> serve(request, mig, Objects.requireNonNullElse(path.group(4), "")));
            case "instanceTemplates" ->
                Optional.ofNullable(templates.get(name))
                        .map(properties -> Reply.of(Map.of("name", name, "properties", properties)));
            case "machineTypes" ->
                name == null
                        ? Optional.of(allMachineTypes(request))
                        : Optional.ofNullable(machineTypes.get(name)).map(type -> Reply.of(type.put("name", name)));
            case "instances" -> Optional.of(vms(request, location));
            case "operations" -> Optional.of(operations.await(name));
            default -> Optional.empty();
        };
        return reply.orElseGet(() -> Reply.notFound(request));
    }

    private Reply serve(Request request, FakeMig mig, String verb) {
        return switch (verb) {
            case "" -> Reply.of(mig.describe());
            case "listManagedInstances" -> page(request, "managedInstances", mig.describeEntries(), items -> items);
            case "createInstances" -> operations.create(request, mig);
            case "deleteInstances" -> operations.delete(request, mig);
            default -> throw new IllegalArgumentException("Not allowed: " + verb);
        };
    }

    private Reply list(Request request, String location) {
        List<FakeMig> here =
                migs.stream().filter(mig -> mig.location.equals(location)).toList();
        return page(
                request,
                "items",
                here,
                items -> items.stream().map(FakeMig::describe).toList());
    }

    private Reply aggregated(Request request) {
        return page(
                request,
                "items",
                migs,
                items -> items.stream()
                        .collect(Collectors.groupingBy(
                                mig -> (ComputeRef.isZone(mig.location) ? "zones/" : "regions/") + mig.location,
                                Collectors.collectingAndThen(
                                        Collectors.mapping(FakeMig::describe, Collectors.toList()),
                                        scope -> Map.of("instanceGroupManagers", scope)))));
    }

    /** Every type is in one zone, which the filter must match. */
    private Reply allMachineTypes(Request request) {
        String zone = FakeGke.REGION + "-b";
        boolean matches =
                zone.matches(request.query().getOrDefault("filter", "").replaceFirst("^zone eq ", ""));
        List<ObjectNode> types = machineTypes.entrySet().stream()
                .filter(type -> matches)
                .map(type -> type.getValue().put("name", type.getKey()))
                .toList();
        return page(request, "items", types, items -> Map.of("zones/" + zone, Map.of("machineTypes", items)));
    }

    private Reply vms(Request request, String zone) {
        List<Map<String, String>> vms = migs.stream()
                .flatMap(mig -> mig.entries.stream())
                .filter(entry -> entry.status != null && zone.equals(entry.zone))
                .map(entry -> Map.of("name", entry.name, "id", Long.toString(entry.id)))
                .toList();
        return page(request, "items", vms, items -> items);
    }

    /** As Google does, it leaves an empty list out. */
    private <T> Reply page(Request request, String field, List<T> all, Function<List<T>, Object> shape) {
        int from = Integer.parseInt(
                request.query().getOrDefault("pageToken", "+/=0").replace("+/=", ""));
        int to = Math.min(all.size(), from + pageSize);
        Map<String, Object> page = new HashMap<>();
        if (from < to) {
            page.put(field, shape.apply(all.subList(from, to)));
        }
        if (to < all.size()) {
            page.put("nextPageToken", "+/=" + to);
        }
        return Reply.of(page);
    }
}
