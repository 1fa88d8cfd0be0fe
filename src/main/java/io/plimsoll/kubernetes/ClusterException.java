package io.plimsoll.kubernetes;

/** A call to an API server failed. */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ClusterProblem.Kind kind;
    private final String sentence;

    public ClusterException(ClusterProblem problem) {
        super(problem.message());
        this.kind = problem.kind();
        this.sentence = problem.message();
    }

    public ClusterProblem problem() {
        return new ClusterProblem(kind, sentence);
    }
}
