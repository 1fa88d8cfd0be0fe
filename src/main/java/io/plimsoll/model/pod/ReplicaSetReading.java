package io.plimsoll.model.pod;

/**
 * A ReplicaSet and its Deployment, as just read from the API server.
 *
 * @param available its {@code availableReplicas}, which honours {@code minReadySeconds}
 */
public record ReplicaSetReading(Deployment deployment, int replicas, int available) {}
