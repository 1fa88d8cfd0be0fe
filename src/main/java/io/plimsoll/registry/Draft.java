package io.plimsoll.registry;

import io.plimsoll.registry.spec.BadField;
import java.util.List;

/**
 * A spec on its way in.
 *
 * @param unreadable fields that were sent but could not be read; they are reported along with the spec's other faults
 */
public record Draft<S>(S spec, List<BadField> unreadable) {
    public static <S> Draft<S> of(S spec) {
        return new Draft<>(spec, List.of());
    }
}
