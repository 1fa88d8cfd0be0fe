package io.plimsoll.testing.controlplane;

import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.function.Consumer;

/** Makes an informer's handler from functions. */
public record EventHandler<T>(Consumer<T> added, Consumer<T> updated, Consumer<T> deleted)
        implements ResourceEventHandler<T> {
    /** Treats an added and an updated object alike, and ignores deletions. */
    public static <T> EventHandler<T> onChange(Consumer<T> changed) {
        return new EventHandler<>(changed, changed, object -> {});
    }

    public EventHandler<T> onDeletion(Consumer<T> other) {
        return new EventHandler<>(added, updated, other);
    }

    @Override
    public void onAdd(T object) {
        added.accept(object);
    }

    @Override
    public void onUpdate(T before, T object) {
        updated.accept(object);
    }

    @Override
    public void onDelete(T object, boolean finalStateUnknown) {
        deleted.accept(object);
    }
}
