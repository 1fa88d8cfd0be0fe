package io.plimsoll.api.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.ApiFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class OpenApiTest extends ApiFixture {
    private static final Path COMMITTED = Path.of("openapi/plimsoll.yaml");

    @Test
    void theCommittedDocumentIsTheOneThatIsServed() throws IOException {
        String served = api().get("/v3/api-docs.yaml").text();
        if (Boolean.getBoolean("openapi.write")) {
            Files.writeString(COMMITTED, served);
        }

        assertThat(YAMLMapper.shared().readTree(served).path("openapi").asString())
                .startsWith("3.0.");
        assertThat(COMMITTED)
                .as("The API has changed. Rewrite its description with: mvn test -Dtest=OpenApiTest -Dopenapi.write")
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(served);
    }

    @Test
    void everyOperationHasASummaryAndAnIdOfItsOwn() {
        List<JsonNode> operations = document()
                .path("paths")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .toList();

        assertThat(operations).isNotEmpty().allSatisfy(operation -> {
            // springdoc numbers methods that share a name, in an order that can change.
            assertThat(operation.path("operationId").asString()).matches("[a-z][A-Za-z]+");
            assertThat(operation.path("summary").asString("")).isNotBlank();
        });
    }

    @Test
    void everyReferenceLeadsToASchema() {
        JsonNode document = document();

        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allSatisfy(reference -> assertThat(
                                document.at(reference.substring(1)).isObject())
                        .as(reference)
                        .isTrue());
    }

    @Test
    void generatedClientsSurviveAdditions() {
        JsonNode document = document();

        assertThat(document.findValues("oneOf")).isEmpty();
        assertThat(document.at("/components/schemas").findValues("enum")).containsOnly(json("['OBSERVE', 'ACTIVE']"));
    }

    @Test
    void fieldsAreRequiredUnlessTheyCanBeNull() {
        assertThat(document().at("/components/schemas/Subject/required")).isEqualTo(json("['kind', 'name']"));
    }

    private JsonNode document() {
        return api().get("/v3/api-docs").ok();
    }
}
