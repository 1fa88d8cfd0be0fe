package io.plimsoll.model.reason;

/** One cause of a verdict or an action, with the actual names and figures. */
public record Reason(ReasonCode code, String message, Subject subject, Remedy remedy) {
    public Reason withRemedy(String summary) {
        return withRemedy(new Remedy(summary, null));
    }

    public Reason withRemedy(Remedy other) {
        return new Reason(code, message, subject, other);
    }
}
