package io.plimsoll.cloud.aws.interruption;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.aws.client.AwsClients;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** Receives and deletes the messages of an account's interruption queue. */
public record SqsQueue(AwsClients aws, String url, Clock clock) {
    private static final int MAX_MESSAGES = 10;
    /** SQS answers as soon as a message comes. This wait leaves time for the rate limit within the call's deadline. */
    private static final int WAIT_SECONDS = 10;
    /** A message whose reader has died comes again after this long, while its warning is still of use. */
    private static final int HIDDEN_SECONDS = 15;

    public List<QueueMessage> receive() {
        return aws
                .sqs()
                .receiveMessage(request -> request.queueUrl(url)
                        .maxNumberOfMessages(MAX_MESSAGES)
                        .waitTimeSeconds(WAIT_SECONDS)
                        .visibilityTimeout(HIDDEN_SECONDS)
                        .messageSystemAttributeNames(MessageSystemAttributeName.SENT_TIMESTAMP))
                .messages()
                .stream()
                .map(message -> new QueueMessage(
                        message.receiptHandle(),
                        Ec2Event.updatesIn(Objects.requireNonNullElse(message.body(), ""), sentAt(message))))
                .toList();
    }

    /** Deletes the messages of one {@link #receive}. One that SQS fails to delete comes again, as a duplicate. */
    public void delete(List<QueueMessage> messages) {
        List<DeleteMessageBatchRequestEntry> entries = IntStream.range(0, messages.size())
                .mapToObj(index -> DeleteMessageBatchRequestEntry.builder()
                        .id("m" + index)
                        .receiptHandle(messages.get(index).receipt())
                        .build())
                .toList();
        aws.sqs().deleteMessageBatch(request -> request.queueUrl(url).entries(entries)).failed().stream()
                .filter(failed -> String.valueOf(failed.code()).startsWith("AccessDenied"))
                .findFirst()
                .ifPresent(denied -> {
                    throw CloudException.refused("The account lacks the permission sqs:DeleteMessage.");
                });
    }

    private Instant sentAt(Message message) {
        String millis = message.attributes().getOrDefault(MessageSystemAttributeName.SENT_TIMESTAMP, "");
        return millis.matches("\\d{1,13}") ? Instant.ofEpochMilli(Long.parseLong(millis)) : clock.instant();
    }
}
