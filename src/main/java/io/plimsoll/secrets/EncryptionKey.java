package io.plimsoll.secrets;

import java.util.Base64;

/** The key under which stored secrets are encrypted. */
public final class EncryptionKey {
    private static final int LENGTH = 32;
    private static final String ADVICE = " Make one with: openssl rand -base64 32";

    private final byte[] bytes;

    private EncryptionKey(byte[] bytes) {
        this.bytes = bytes;
    }

    /**
     * White space around the key is ignored.
     *
     * @throws IllegalArgumentException unless the text is 32 bytes in base64
     */
    public static EncryptionKey fromBase64(String text) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(text.strip());
        } catch (IllegalArgumentException malformed) {
            // The decoder's message is dropped, because it quotes a character of the key.
            throw new IllegalArgumentException("The encryption key is not base64." + ADVICE);
        }
        if (bytes.length != LENGTH) {
            throw new IllegalArgumentException(
                    "The encryption key must be 32 bytes in base64, but is " + bytes.length + " bytes." + ADVICE);
        }
        return new EncryptionKey(bytes);
    }

    byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public String toString() {
        return "EncryptionKey[hidden]";
    }
}
