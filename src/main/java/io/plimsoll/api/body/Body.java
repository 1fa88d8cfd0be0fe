package io.plimsoll.api.body;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.registry.edit.SpecDraft;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The body of a write, parsed but not yet validated.
 *
 * @param <R> the resource as a GET returns it: a name, a spec that is {@link JsonUnwrapped}, and read-only fields
 */
public final class Body<R> {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final String NAME = "name";
    private static final Pattern SAYS_NOTHING = Pattern.compile("(null|\\{\\s*+})?");
    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private final ObjectNode tree;
    private final Class<R> resource;
    private final Set<String> nonSpecFields;

    private Body(ObjectNode tree, Class<R> resource) {
        this.tree = tree;
        this.resource = resource;
        this.nonSpecFields = Arrays.stream(resource.getRecordComponents())
                .filter(component -> !component.getAccessor().isAnnotationPresent(JsonUnwrapped.class))
                .map(RecordComponent::getName)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static <R> Body<R> read(HttpServletRequest request, Class<R> resource) throws IOException {
        BodySyntax syntax = syntaxOf(request)
                .orElseThrow(() -> ApiException.of(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                        "Send the header 'Content-Type: application/json' or 'Content-Type: application/yaml'."
                                + " PATCH also takes application/merge-patch+json."));
        if (request.getContentLengthLong() > MAX_BYTES) {
            throw tooLarge("The body");
        }
        return new Body<>(syntax.parse(textOf(request.getInputStream(), "The body")), resource);
    }

    /** Reads a body that may be left out. Clients also send {@code null} or an empty object for none, under any content type. */
    public static <R> @Nullable Body<R> readIfSent(HttpServletRequest request, Class<R> resource) throws IOException {
        Optional<BodySyntax> syntax = syntaxOf(request);
        long length = request.getContentLengthLong();

        if (length > MAX_BYTES) {
            throw tooLarge("The body");
        }
        String text = textOf(request.getInputStream(), "The body");
        // The container may have consumed a form, which must not pass for no body.
        boolean consumed = length > 0 && text.isEmpty() && syntax.isEmpty();
        if (!consumed && SAYS_NOTHING.matcher(text.strip()).matches()) {
            return null;
        }
        return syntax.isEmpty()
                ? read(request, resource)
                : new Body<>(syntax.get().parse(text), resource);
    }

    /** Reads up to 1 MiB as text. The reader follows YAML's rule: UTF-8, unless a byte order mark says otherwise. */
    static String textOf(InputStream content, String title) throws IOException {
        byte[] bytes = content.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw tooLarge(title);
        }
        try {
            return IOUtils.toString(new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
        } catch (CharacterCodingException malformed) {
            throw ApiException.badRequest("", "The body is not valid UTF-8 or UTF-16. Save it as UTF-8.");
        }
    }

    /**
     * Returns the name in the body. If that is missing or cannot be stored, returns the empty name, which validation
     * refuses.
     */
    public String name() {
        JsonNode name = tree.path(NAME);
        return name.isString() && RecordBinder.storable(name.stringValue()) ? name.stringValue() : "";
    }

    /** Reads the spec of a POST, whose name comes from the body. */
    public <S> SpecDraft<S> asNew(Class<S> type) {
        RecordBinder binder = new RecordBinder(false);
        if (!tree.path(NAME).isString()) {
            binder.refuse(NAME, "Required, as a string.");
        }
        return read(tree, type, binder);
    }

    /** Reads the spec of a PUT to the resource of that name. */
    public <S> SpecDraft<S> asReplacement(Class<S> type, String name) {
        return read(tree, type, binderAt(name, false));
    }

    /** Applies this body to the current spec as a JSON merge patch (RFC 7396). */
    public <S> SpecDraft<S> asPatchOf(S current, Class<S> type, String name) {
        return read(merged(JSON.valueToTree(current), tree), type, binderAt(name, true));
    }

    /** Applies this body as a merge patch to a value that is not a resource, and so has no name or read-only fields. */
    public SpecDraft<R> mergedInto(R current) {
        return new RecordBinder(true).bind(merged(JSON.valueToTree(current), tree), resource, "", Set.of());
    }

    /** Returns this body with each item of one list merged into the current value that has the item's name. */
    public Body<R> withItemsMergedInto(String list, Map<String, ?> current) {
        ObjectNode whole = tree.deepCopy();
        if (whole.path(list) instanceof ArrayNode items) {
            for (int i = 0; i < items.size(); i++) {
                JsonNode name = items.path(i).path(NAME);
                if (name.isString() && current.containsKey(name.stringValue())) {
                    items.set(i, merged(JSON.valueToTree(current.get(name.stringValue())), items.path(i)));
                }
            }
        }
        return new Body<>(whole, resource);
    }

    private RecordBinder binderAt(String name, boolean patching) {
        RecordBinder binder = new RecordBinder(patching);
        if (tree.hasNonNull(NAME) && !name().equals(name)) {
            binder.refuse(NAME, "Must be left out, or be the name in the path: '" + name + "'.");
        }
        return binder;
    }

    private <S> SpecDraft<S> read(JsonNode written, Class<S> type, RecordBinder binder) {
        return binder.bind(written, type, "", nonSpecFields);
    }

    /** Merges as RFC 7396 does, but keeps nulls, so that a misspelt field is noticed even when it is being removed. */
    private static JsonNode merged(JsonNode target, JsonNode patch) {
        if (!(target instanceof ObjectNode object) || !patch.isObject()) {
            return patch;
        }
        patch.properties()
                .forEach(field -> object.set(field.getKey(), merged(object.path(field.getKey()), field.getValue())));
        return object;
    }

    private static Optional<BodySyntax> syntaxOf(HttpServletRequest request) {
        try {
            MediaType type = MediaType.parseMediaType(Objects.toString(request.getContentType(), ""));
            return switch (type.getType() + "/" + type.getSubtype()) {
                case "application/json" -> Optional.of(BodySyntax.JSON);
                // A patch that is PUT by mistake would wipe the fields that it leaves out.
                case "application/merge-patch+json" ->
                    Optional.of(BodySyntax.JSON)
                            .filter(json -> request.getMethod().equals("PATCH"));
                case "application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml" ->
                    Optional.of(BodySyntax.YAML);
                default -> Optional.empty();
            };
        } catch (InvalidMediaTypeException missingOrMalformed) {
            return Optional.empty();
        }
    }

    private static ApiException tooLarge(String title) {
        return ApiException.of(HttpStatus.CONTENT_TOO_LARGE, title + " is larger than 1 MiB.");
    }
}
