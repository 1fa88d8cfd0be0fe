package io.plimsoll.kubernetes.dump;

/** A dump that cannot be used. The message names the cause and the way out, and never quotes the dump. */
public final class UnreadableDumpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean tooLarge;

    private UnreadableDumpException(String cause, boolean tooLarge) {
        super(cause + " Make a dump with: " + Dump.COMMAND);
        this.tooLarge = tooLarge;
    }

    static UnreadableDumpException because(String cause) {
        return new UnreadableDumpException(cause, false);
    }

    static UnreadableDumpException overLimit(String cause) {
        return new UnreadableDumpException(cause, true);
    }

    public static UnreadableDumpException largerThan(long bytes) {
        return overLimit(
                "Unpacked, the dump is larger than " + (bytes >> 20) + " MiB. Leave out logs and other kinds.");
    }

    static UnreadableDumpException cutOff(String where) {
        return because("The dump is cut off: it ends " + where + ".");
    }

    public boolean tooLarge() {
        return tooLarge;
    }
}
