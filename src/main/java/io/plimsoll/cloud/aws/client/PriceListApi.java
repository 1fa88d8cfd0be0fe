package io.plimsoll.cloud.aws.client;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Calls GetProducts of AWS's Price List API, which is one signed JSON request. Only a few regions serve it. */
public final class PriceListApi {
    private static final Pattern OTHER_PARTITION = Pattern.compile(".*-(gov|iso\\w?)-.*|eusc-.*");

    private final String region;
    private final @Nullable URI endpoint;
    private final AwsCredentialsProvider credentials;
    private final CloudHttpClient http;
    private final AwsErrorTranslator errors;

    /** @param endpoint null for AWS's own */
    PriceListApi(
            String region,
            @Nullable URI endpoint,
            AwsCredentialsProvider credentials,
            CloudHttpClient http,
            AwsErrorTranslator errors) {
        this.region = region;
        this.endpoint = endpoint;
        this.credentials = credentials;
        this.http = http;
        this.errors = errors;
    }

    /** Returns a page of EC2's products that have all these attributes. The first page's token is empty. */
    public JsonNode ec2Products(Map<String, String> attributes, String pageToken) {
        ObjectNode body = JsonMapper.shared()
                .createObjectNode()
                .put("ServiceCode", "AmazonEC2")
                .put("MaxResults", 100);
        attributes.forEach((name, value) -> body.withArray("Filters")
                .addObject()
                .put("Type", "TERM_MATCH")
                .put("Field", name)
                .put("Value", value));
        if (!pageToken.isEmpty()) {
            body.put("NextToken", pageToken);
        }
        CloudHttpClient.Reply reply = http.send(signed(body.toString().getBytes(StandardCharsets.UTF_8)), false);
        JsonNode page = reply.json();
        if (!reply.ok()) {
            AwsErrorDetails details = AwsErrorDetails.builder()
                    .errorCode(page.path("__type")
                            .asString("HTTP " + reply.status())
                            .replaceFirst(".*#", ""))
                    .errorMessage(
                            page.path("Message").asString(page.path("message").asString(null)))
                    .build();
            throw errors.translate(
                    "pricing:GetProducts",
                    AwsServiceException.builder()
                            .statusCode(reply.status())
                            .awsErrorDetails(details)
                            .build(),
                    false);
        }
        if (!page.path("PriceList").isArray()) {
            throw CloudException.refused("The endpoint does not answer pricing:GetProducts as AWS does.");
        }
        return page;
    }

    /** Returns where the requests go, or throws for a partition that has no such API. */
    public URI address() {
        if (endpoint != null) {
            return endpoint;
        }
        if (OTHER_PARTITION.matcher(region).matches()) {
            throw CloudException.refused("AWS does not serve its Price List API to accounts in " + region + ".");
        }
        return URI.create("https://api.pricing." + servingRegion() + ".amazonaws.com"
                + (region.startsWith("cn-") ? ".cn/" : "/"));
    }

    private String servingRegion() {
        return switch (region.substring(0, region.indexOf('-'))) {
            case "cn" -> "cn-northwest-1";
            case "eu" -> "eu-central-1";
            case "ap" -> "ap-south-1";
            default -> "us-east-1";
        };
    }

    private ClassicRequestBuilder signed(byte[] body) {
        SdkHttpRequest unsigned = SdkHttpRequest.builder()
                .method(SdkHttpMethod.POST)
                .uri(address())
                .putHeader("Content-Type", "application/x-amz-json-1.1")
                .putHeader("X-Amz-Target", "AWSPriceListService.GetProducts")
                .build();
        SdkHttpRequest head = AwsV4HttpSigner.create()
                .sign(request -> request.identity(credentials.resolveCredentials())
                        .request(unsigned)
                        .payload(ContentStreamProvider.fromByteArray(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "pricing")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, servingRegion()))
                .request();
        ClassicRequestBuilder draft =
                ClassicRequestBuilder.post(head.getUri()).setEntity(new ByteArrayEntity(body, null));
        head.forEachHeader((name, values) -> values.forEach(value -> draft.addHeader(name, value)));
        // HttpClient sets this header itself.
        return draft.removeHeaders("Content-Length");
    }
}
