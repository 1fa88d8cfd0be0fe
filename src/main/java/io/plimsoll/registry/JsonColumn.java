package io.plimsoll.registry;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.registry.spec.CloudAccountSpec;
import io.plimsoll.registry.spec.ClusterSpec;
import io.plimsoll.registry.spec.NodeGroupSpec;
import jakarta.persistence.AttributeConverter;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Keeps a record in a {@code jsonb} column. It has its own mapper, so that no change to the API alters what is stored. */
abstract class JsonColumn<T> implements AttributeConverter<T, String> {
    static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            // During a rolling upgrade, the other replica may be the newer one.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private final Class<T> type;

    JsonColumn(Class<T> type) {
        this.type = type;
    }

    @Override
    public String convertToDatabaseColumn(T value) {
        return JSON.writeValueAsString(value);
    }

    @Override
    public T convertToEntityAttribute(String json) {
        return JSON.readValue(json, type);
    }

    static final class OfCluster extends JsonColumn<ClusterSpec> {
        OfCluster() {
            super(ClusterSpec.class);
        }
    }

    static final class OfConnection extends JsonColumn<ConnectionStatus> {
        OfConnection() {
            super(ConnectionStatus.class);
        }
    }

    static final class OfAccount extends JsonColumn<CloudAccountSpec> {
        OfAccount() {
            super(CloudAccountSpec.class);
        }
    }

    static final class OfGroup extends JsonColumn<NodeGroupSpec> {
        OfGroup() {
            super(NodeGroupSpec.class);
        }
    }
}
