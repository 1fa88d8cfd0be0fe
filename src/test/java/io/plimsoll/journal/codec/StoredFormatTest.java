package io.plimsoll.journal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.AwkwardValues;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.SnapshotTimes;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.journal.report.ClusterFigures;
import io.plimsoll.journal.report.ClusterOverview;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.registry.account.CloudAccountSpec;
import io.plimsoll.registry.cluster.ClusterSpec;
import io.plimsoll.registry.fleetrule.BudgetSpec;
import io.plimsoll.registry.fleetrule.HoldSpec;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import io.plimsoll.stored.StoredNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks that the code reads what each schema stored, and writes what the latest one does. {@code -Dstored.write=true}
 * writes the samples of the latest schema. Those of a released schema are never written again.
 */
class StoredFormatTest {

    private static final Path SAMPLES = Path.of("src/test/resources/stored");
    private static final String NAMES = "names.txt";
    private static final String SNAPSHOT = "snapshot.bin";
    private static final Map<String, Class<?>> DOCUMENTS = Map.ofEntries(
            Map.entry("decision", DecisionRecord.class),
            Map.entry("operation", Operation.class),
            Map.entry("summary", ReportSummary.class),
            Map.entry("overview", ClusterOverview.class),
            Map.entry("pending-pods", PendingPods.class),
            Map.entry("memory", PlannerMemory.class),
            Map.entry("observed-action", Action.class),
            Map.entry("verdict", NodeVerdict.class),
            Map.entry("figures", ClusterFigures.class),
            Map.entry("ledger", UsageLedger.Entry.class),
            Map.entry("charges", Charges.class),
            Map.entry("snapshot-times", SnapshotTimes.class));

    @BeforeAll
    static void writeIfAsked() throws IOException {
        if (Boolean.getBoolean("stored.write")) {
            Path folder = Files.createDirectories(latest());
            Files.write(folder.resolve(NAMES), names());
            Files.write(folder.resolve(SNAPSHOT), SnapshotCodec.encode(new AwkwardValues(false).of(Snapshot.class)));
            for (Map.Entry<String, Class<?>> document : DOCUMENTS.entrySet()) {
                Object sample = new AwkwardValues(false).of(document.getValue());
                Files.writeString(folder.resolve(document.getKey() + ".json"), JsonDocuments.write(sample) + "\n");
            }
        }
    }

    static List<Path> schemas() throws IOException {
        try (Stream<Path> folders = Files.list(SAMPLES)) {
            return folders.toList();
        }
    }

    @Test
    void whatIsStoredChangesOnlyWithAMigration() throws IOException {
        assertThat(names())
                .as(
                        "The stored form. To change it, add a migration, even an empty one, and run with -Dstored.write=true")
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(latest().resolve(NAMES)));
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void everyConstantThatWasStoredIsStillKnown(Path schema) throws IOException {
        assertThat(names())
                .containsAll(Files.readAllLines(schema.resolve(NAMES)).stream()
                        .filter(name -> name.contains(" = "))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void everyDocumentOpensWhole(Path schema) throws IOException {
        for (Map.Entry<String, Class<?>> document : DOCUMENTS.entrySet()) {
            if (Files.readAllLines(schema.resolve(NAMES)).stream()
                    .noneMatch(name -> name.startsWith(document.getKey() + "."))) {
                // That schema did not have this kind of document yet.
                continue;
            }
            String stored = Files.readString(schema.resolve(document.getKey() + ".json"));

            String again = JsonDocuments.write(JsonDocuments.read(stored, document.getValue()));

            assertThat(values(JsonMapper.shared().readTree(again)))
                    .as(document.getKey())
                    .containsAll(values(JsonMapper.shared().readTree(stored)));
        }
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void aSnapshotOpensWholeAndItsNumbersCanBeResolvedWithoutTheClasses(Path schema) throws IOException {
        byte[] stored = Files.readAllBytes(schema.resolve(SNAPSHOT));
        JsonNode raw = JsonMapper.shared()
                .readTree(new GZIPInputStream(new ByteArrayInputStream(stored, 1, stored.length - 1)));

        JsonNode again = JsonMapper.shared().readTree(JsonDocuments.write(SnapshotCodec.decode(stored)));

        assertThat(values(again)).containsAll(values(resolved(raw, new ArrayList<>())));
    }

    private static Path latest() throws IOException {
        try (Stream<Path> migrations = Files.list(Path.of("db/migration"))) {
            return SAMPLES.resolve("V"
                    + migrations
                            .mapToInt(file -> Integer.parseInt(
                                    file.getFileName().toString().split("V|__")[1]))
                            .max()
                            .orElseThrow());
        }
    }

    /** Lists the stored name of each component, under that of the component that holds it, and of each constant. */
    private static Set<String> names() {
        Set<String> names = new TreeSet<>();
        DOCUMENTS.forEach((name, type) -> describe(name, type, names));
        describe("snapshot", Snapshot.class, names);
        // The specs' earlier forms are those of the API, so the API's baseline checks them.
        describe("cluster", ClusterSpec.class, names);
        describe("node-group", NodeGroupSpec.class, names);
        describe("cloud-account", CloudAccountSpec.class, names);
        describe("budget", BudgetSpec.class, names);
        describe("hold", HoldSpec.class, names);
        return names;
    }

    private static String describe(String holder, Type type, Set<String> names) {
        if (type instanceof ParameterizedType generic) {
            Type[] of = generic.getActualTypeArguments();
            return Arrays.stream(of)
                    .map(part -> describe(holder, part, names))
                    .collect(Collectors.joining(" to ", of.length == 1 ? "list of " : "map of ", ""));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            Arrays.stream(plain.getEnumConstants())
                    .forEach(one -> names.add(holder + " = " + StoredNames.of((Enum<?>) one)));
            return "constant";
        }
        if (!plain.isRecord()) {
            // Any other class of ours would be stored under the Java names of its fields.
            assertThat(plain.getPackageName()).as(plain.getName()).startsWith("java.");
            return plain.getSimpleName();
        }
        for (RecordComponent part : plain.getRecordComponents()) {
            boolean optional = part.getAnnotatedType().isAnnotationPresent(Nullable.class);
            String name = StoredNames.of(plain, part.getName());
            String kind = describe(name, part.getGenericType(), names);
            names.add(holder + "." + name + ": " + kind + (optional ? ", optional" : ""));
        }
        return "object";
    }

    /** Lists every value with its path. A path has no array index, because a set's order is not stored. */
    private static Set<String> values(JsonNode node) {
        Set<String> values = new TreeSet<>();
        if (node.isObject()) {
            node.forEachEntry((name, child) -> values(child).forEach(value -> values.add(name + "/" + value)));
        } else if (node.isArray()) {
            node.forEach(child -> values.addAll(values(child)));
        } else if (!node.isNull()) {
            values.add(node.toString());
        }
        return values;
    }

    private static JsonNode resolved(JsonNode node, List<JsonNode> parts) {
        if (node.has("#")) {
            return parts.get(node.get("#").intValue());
        }
        if (node.has("=")) {
            JsonNode part = resolved(node.get("="), parts);
            parts.add(part);
            return part;
        }
        if (node.isObject()) {
            node.properties().forEach(property -> property.setValue(resolved(property.getValue(), parts)));
        }
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            node.asArray().set(i, resolved(node.get(i), parts));
        }
        return node;
    }
}
