package io.plimsoll.cloud.aws.client;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.transport.CallRateLimiter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsExecutionAttribute;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.eks.model.ResourceNotFoundException;
import software.amazon.awssdk.services.sts.model.AssumeRoleResponse;

/** Turns each failure of an SDK call into a {@link CloudException}, whose kind says what may be done next. */
final class AwsErrorTranslator implements ExecutionInterceptor {
    private static final int MAX_QUOTE_LENGTH = 500;
    private static final Set<String> BUSY = Set.of("ScalingActivityInProgress", "ResourceContention");
    private static final Set<String> BAD_CREDENTIAL = Set.of(
            "AuthFailure",
            "ExpiredToken",
            "ExpiredTokenException",
            "IncompleteSignature",
            "InvalidAccessKeyId",
            "InvalidClientTokenId",
            "InvalidSignatureException",
            "RequestExpired",
            "SignatureDoesNotMatch",
            "UnrecognizedClientException");
    private static final Set<String> DENIED = Set.of("AccessDenied", "AccessDeniedException", "UnauthorizedOperation");

    /** A call may need more than its own action, as sts:AssumeRole needs sts:TagSession under Pod Identity. */
    private static final Pattern DENIED_ACTION = Pattern.compile("not authorized to perform: (\\w+:\\w+)");

    /** AWS answers a bad signature by quoting the request, session token and all. */
    private static final Pattern QUOTED_REQUEST = Pattern.compile("(?is)(The Canonical String|x-amz-security-token).*");

    private final CallRateLimiter rateLimiter;
    private final List<String> secrets;

    AwsErrorTranslator(CallRateLimiter rateLimiter, List<String> secrets) {
        this.rateLimiter = rateLimiter;
        this.secrets = secrets;
    }

    /** Returns whether the operation may change something. One that is not known to be a read is taken for a write. */
    static boolean writes(String operation) {
        return !operation.matches("Describe\\w+|GetCallerIdentity|AssumeRole|ReceiveMessage");
    }

    /** Refuses an answer on which the SDK's credential provider would fail without saying why. */
    @Override
    public void afterExecution(Context.AfterExecution context, ExecutionAttributes attributes) {
        if (context.response() instanceof AssumeRoleResponse answer && answer.credentials() == null) {
            throw CloudException.tryAgain("The answer to sts:AssumeRole holds no credential.");
        }
    }

    /** Throws the translation, since the SDK accepts only an exception of the same type as a return value. */
    @Override
    public Throwable modifyException(Context.FailedExecution context, ExecutionAttributes attributes) {
        Throwable failure = context.exception();
        String operation = attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME);
        // The caller takes a missing node group for an answer.
        if (failure instanceof ResourceNotFoundException && operation.equals("DescribeNodegroup")) {
            return failure;
        }
        String action = attributes.getAttribute(AwsExecutionAttribute.ENDPOINT_PREFIX) + ":"
                + operation.replace("DeleteMessageBatch", "DeleteMessage");
        if (failure instanceof AwsServiceException answer) {
            throw translate(action, answer, writes(operation));
        }
        if (failure.getCause() instanceof CloudException translated) {
            throw translated;
        }
        if (failure instanceof SdkException) {
            throw CloudException.unanswered(writes(operation), action + " got no answer that could be read.");
        }
        return failure;
    }

    /** Classifies AWS's error. The action is named as in an IAM policy. */
    CloudException translate(String action, AwsServiceException answer, boolean writes) {
        String code = Objects.requireNonNullElse(answer.awsErrorDetails().errorCode(), "HTTP " + answer.statusCode());
        String detail = quote(code, answer.awsErrorDetails().errorMessage());
        if (answer.isThrottlingException()) {
            rateLimiter.slowDown();
            return CloudException.tryAgain("AWS throttled %s. %s".formatted(action, detail));
        }
        if (BUSY.contains(code)) {
            return CloudException.tryAgain("AWS is too busy for %s. %s".formatted(action, detail));
        }
        if (BAD_CREDENTIAL.contains(code)) {
            return CloudException.refused("AWS does not accept the account's credential. " + detail);
        }
        if (DENIED.contains(code)) {
            Matcher named = DENIED_ACTION.matcher(detail);
            return CloudException.refused("The account lacks the permission %s. %s"
                    .formatted(named.find() ? named.group(1) : action, detail));
        }
        return answer.statusCode() >= 500 || answer.statusCode() == 408
                ? CloudException.unanswered(writes, "%s failed. %s".formatted(action, detail))
                : CloudException.refused("AWS refused %s. %s".formatted(action, detail));
    }

    private String quote(String code, @Nullable String message) {
        String detail = message == null
                ? code
                : code + ": " + QUOTED_REQUEST.matcher(message).replaceFirst("").strip();
        for (String secret : secrets) {
            detail = detail.replace(secret, "[hidden]");
        }
        return detail.substring(0, Math.min(detail.length(), MAX_QUOTE_LENGTH));
    }
}
