package io.plimsoll.model.group;

/** The least and the most nodes of a whole group. */
public record Bounds(int minSize, int maxSize) {
    @Override
    public String toString() {
        return "[" + minSize + ".." + maxSize + "]";
    }
}
