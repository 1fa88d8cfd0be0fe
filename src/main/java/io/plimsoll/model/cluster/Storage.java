package io.plimsoll.model.cluster;

/** What a cluster says about volumes. */
public record Storage() {
    public static final Storage NONE = new Storage();
}
