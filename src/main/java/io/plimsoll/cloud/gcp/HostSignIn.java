package io.plimsoll.cloud.gcp;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.ComputeEngineCredentials;
import io.plimsoll.cloud.CallBudget;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Gets an access token from the metadata server of the VM, or of the pod under Workload Identity. It reads no file. */
record HostSignIn(CallBudget budget) implements Supplier<Tokens.Token> {
    @Override
    public Tokens.Token get() {
        Duration timeout = budget.take();
        // The library takes no deadline.
        FutureTask<Tokens.Token> asking = new FutureTask<>(HostSignIn::ask);
        Thread thread = new Thread(asking, "google-host-identity");
        thread.setDaemon(true);
        thread.start();
        try {
            return asking.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw noCredential();
        } catch (ExecutionException | TimeoutException unanswered) {
            throw noCredential();
        }
    }

    private static Tokens.Token ask() throws IOException {
        ComputeEngineCredentials host =
                ComputeEngineCredentials.newBuilder().setScopes(Tokens.SCOPES).build();
        AccessToken token = host.refreshAccessToken();
        return new Tokens.Token(
                token.getTokenValue(),
                host.getAccount(),
                token.getExpirationTime().toInstant());
    }

    private static CloudException noCredential() {
        return new CloudException(CloudFailure.of(
                Kind.THROTTLED,
                "The metadata server gave no credential. hostIdentity needs a Compute Engine VM or a GKE pod that has"
                        + " a service account."));
    }
}
