package io.plimsoll.secrets;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.AesGcmKey;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.google.crypto.tink.util.SecretBytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.stereotype.Component;

/**
 * Encrypts secrets with AES-256-GCM. A ciphertext opens only for the owner that it was sealed for, so it cannot be
 * copied to another row. It begins with the id of its key, by which a keyset of several keys can tell which to use.
 */
@Component
public final class Vault {
    private final Aead aead;
    private final SecretKeySpec fingerprintKey;

    @AccessesPartialKey
    Vault(EncryptionKey key) throws GeneralSecurityException {
        AeadConfig.register();
        fingerprintKey = new SecretKeySpec(key.bytes(), "HmacSHA256");
        // Derived from the key, so that all replicas agree on it without storing anything.
        int keyId = ByteBuffer.wrap(Sha256.of(key.bytes())).getInt();
        AesGcmKey tinkKey = AesGcmKey.builder()
                .setParameters(PredefinedAeadParameters.AES256_GCM)
                .setKeyBytes(SecretBytes.copyFrom(key.bytes(), InsecureSecretKeyAccess.get()))
                .setIdRequirement(keyId)
                .build();
        aead = KeysetHandle.newBuilder()
                .addEntry(KeysetHandle.importKey(tinkKey).makePrimary())
                .build()
                .getPrimitive(RegistryConfiguration.get(), Aead.class);
    }

    public byte[] seal(String secret, UUID owner) {
        try {
            return aead.encrypt(secret.getBytes(StandardCharsets.UTF_8), associatedData(owner));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot encrypt the secret of " + owner, e);
        }
    }

    /** Empty if the ciphertext was sealed with another key or for another owner, or has been altered. */
    public Optional<String> open(byte[] ciphertext, UUID owner) {
        try {
            return Optional.of(new String(aead.decrypt(ciphertext, associatedData(owner)), StandardCharsets.UTF_8));
        } catch (GeneralSecurityException notOurs) {
            return Optional.empty();
        }
    }

    /** Tells secrets apart. It is keyed, so that a password cannot be guessed from it. */
    public String fingerprint(String secret) {
        try {
            Mac mac = Mac.getInstance(fingerprintKey.getAlgorithm());
            mac.init(fingerprintKey);
            return "hmac:" + HexFormat.of().formatHex(mac.doFinal(secret.getBytes(StandardCharsets.UTF_8)), 0, 16);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }

    private static byte[] associatedData(UUID owner) {
        return owner.toString().getBytes(StandardCharsets.US_ASCII);
    }
}
