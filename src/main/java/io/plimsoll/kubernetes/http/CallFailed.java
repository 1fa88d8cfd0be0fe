package io.plimsoll.kubernetes.http;

import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.ClusterProblem.Kind;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;

/** A call got no answer, or one that is not a success. */
public final class CallFailed extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final int LONGEST_QUOTE = 400;

    private final int status;
    private final String said;
    private final Kind kind;
    private final String sentence;

    private CallFailed(int status, String said, Kind kind, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
        this.said = said;
        this.kind = kind;
        this.sentence = sentence;
    }

    public static CallFailed unreachable(String sentence) {
        return new CallFailed(0, "", Kind.UNREACHABLE, sentence);
    }

    /** The parser's own words are left out, because they may quote a pod's environment. */
    public static CallFailed garbled() {
        return unreachable("The server's answer is cut short or is not from a Kubernetes API server. Check its URL.");
    }

    public static ClusterProblem lacking(String permission) {
        return new ClusterProblem(
                Kind.FORBIDDEN, "Plimsoll lacks the permission to " + permission + ". See deploy/rbac.");
    }

    public static CallFailed from(Throwable cause) {
        return cause instanceof CallFailed failed ? failed : garbled();
    }

    /** From a Status object, as a watch sends it in an error event. */
    public static CallFailed answered(Call call, JsonObject status) {
        return answered(call, status.getInteger("code", 500), words(status));
    }

    static CallFailed answered(Call call, int status, Buffer body) {
        try {
            return answered(call, status, words(new JsonObject(body)));
        } catch (DecodeException | ClassCastException notAStatus) {
            return answered(call, status, "");
        }
    }

    private static CallFailed answered(Call call, int status, String said) {
        if (status == 401) {
            return new CallFailed(
                    status,
                    said,
                    Kind.REFUSED,
                    "The API server does not accept the credentials (401). They may have expired.");
        }
        // Admission answers 403 too, but only authorization says what a user "cannot" do.
        if (status == 403 && said.matches("(?s).*User \".*\" cannot .*")) {
            return new CallFailed(
                    status, said, Kind.FORBIDDEN, lacking(call.permission()).message());
        }
        String sentence = "The API server answered " + status + " when asked to " + call.permission()
                + (said.isEmpty() ? "." : ": " + said);
        return new CallFailed(status, said, status >= 500 ? Kind.UNREACHABLE : Kind.REFUSED, sentence);
    }

    /** Only a Status is quoted: whatever else answers at that address is not the caller's to read. */
    private static String words(JsonObject status) {
        String message = "Status".equals(status.getValue("kind")) ? status.getString("message", "") : "";
        return message.substring(0, Math.min(message.length(), LONGEST_QUOTE));
    }

    /** Zero if there was no answer. */
    public int status() {
        return status;
    }

    /** The API server's own words; empty if the answer came from something else, such as a load balancer. */
    public String said() {
        return said;
    }

    /** Whether the API server itself gave this status. */
    public boolean is(int expected) {
        return status == expected && !said.isEmpty();
    }

    public ClusterProblem problem() {
        return new ClusterProblem(kind, sentence);
    }
}
