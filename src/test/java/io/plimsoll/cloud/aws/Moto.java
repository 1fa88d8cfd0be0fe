package io.plimsoll.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.testing.Programs;
import io.plimsoll.testing.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import software.amazon.awssdk.services.autoscaling.model.Tag;
import software.amazon.awssdk.services.ec2.model.Image;

/**
 * Runs moto, an emulator of AWS, on loopback. It starts on first use and ends with the JVM. Each test takes a region.
 */
final class Moto {
    private static final Programs PROGRAMS =
            new Programs("moto", List.of("moto_server"), List.of("moto=5.1.22", "flask", "flask-cors"));
    private static final Pattern LISTENING = Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)");
    private static String url;

    /** Skips the tests where moto cannot be had. */
    static final class Installed implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return PROGRAMS.condition();
        }
    }

    private Moto() {}

    static synchronized AwsAccount account(String region) {
        if (url == null) {
            url = start();
        }
        return new AwsAccount(region, "test", "test", null, null, null, url, null);
    }

    /** Adds a queue, and returns an account that names it. */
    static AwsAccount accountWithQueue(String region, String queue) {
        AwsAccount account = new AwsAccount(
                region,
                "test",
                "test",
                null,
                null,
                null,
                account(region).endpoint(),
                account(region).endpoint() + "/123456789012/" + queue);
        try (AwsClients aws = clients(account)) {
            aws.sqs().createQueue(request -> request.queueName(queue));
        }
        return account;
    }

    static String spotWarning(String instance) {
        return """
     {"source": "aws.ec2", "detail-type": "EC2 Spot Instance Interruption Warning", "time": "%s",
      "detail": {"instance-id": "%s", "instance-action": "terminate"}}""".formatted(Instant.now(), instance);
    }

    /** Returns SDK clients with which a test creates and inspects resources directly. */
    static AwsClients clients(AwsAccount account) {
        return new AwsClients(account, Networks.DIRECT, new CallRateLimiter(1000));
    }

    /** Adds a group of up to five m5.xlarge machines with 100 GiB disks, in the region's first zone. */
    static void addGroup(AwsClients aws, String name, int size, Map<String, String> tags) {
        Image image = aws
                .ec2()
                .describeImages(
                        request -> request.filters(filter -> filter.name("name").values("amzn-ami-hvm-*")))
                .images()
                .stream()
                .filter(found -> "x86_64".equals(found.architectureAsString()))
                .findFirst()
                .orElseThrow();
        aws.ec2()
                .createLaunchTemplate(request -> request.launchTemplateName(name)
                        .launchTemplateData(data -> data.imageId(image.imageId())
                                .instanceType("m5.xlarge")
                                .blockDeviceMappings(disk ->
                                        disk.deviceName(image.rootDeviceName()).ebs(ebs -> ebs.volumeSize(100)))));
        aws.autoScaling()
                .createAutoScalingGroup(request -> request.autoScalingGroupName(name)
                        .launchTemplate(
                                template -> template.launchTemplateName(name).version("$Latest"))
                        .availabilityZones(aws.region() + "a")
                        .minSize(0)
                        .maxSize(5)
                        .desiredCapacity(size)
                        .tags(tags.entrySet().stream()
                                .map(tag -> Tag.builder()
                                        .key(tag.getKey())
                                        .value(tag.getValue())
                                        .propagateAtLaunch(false)
                                        .build())
                                .toList()));
    }

    /** Gives a group's launch template a new default version, with another instance type. */
    static void changeType(AwsClients aws, String name, String type) {
        String image = aws.ec2()
                .describeLaunchTemplateVersions(request -> request.launchTemplateName(name))
                .launchTemplateVersions()
                .get(0)
                .launchTemplateData()
                .imageId();
        long version = aws.ec2()
                .createLaunchTemplateVersion(request -> request.launchTemplateName(name)
                        .launchTemplateData(data -> data.imageId(image).instanceType(type)))
                .launchTemplateVersion()
                .versionNumber();
        aws.ec2()
                .modifyLaunchTemplate(
                        request -> request.launchTemplateName(name).defaultVersion(Long.toString(version)));
    }

    /** Returns the machines that EC2 has in this state, whatever their groups say. */
    static List<String> machines(AwsClients aws, String state) {
        return aws.ec2().describeInstances().reservations().stream()
                .flatMap(reservation -> reservation.instances().stream())
                .filter(instance -> instance.state().nameAsString().equals(state))
                .map(instance -> instance.instanceId())
                .toList();
    }

    private static String start() {
        try {
            Path log = Files.createTempFile("plimsoll-moto", ".log");
            log.toFile().deleteOnExit();
            ProcessBuilder builder = new ProcessBuilder(
                            PROGRAMS.path("moto_server").toString(), "-H", "127.0.0.1", "-p", "0")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().keySet().retainAll(Set.of("PATH"));
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            String printed = Waiting.eventually(
                    () -> Files.readString(log), text -> assertThat(text).containsPattern(LISTENING));
            return LISTENING
                    .matcher(printed)
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
