package io.plimsoll.api.openapi;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JavaType;
import io.plimsoll.api.support.Page;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.EksCluster;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.cloud.azure.AzureAccount;
import io.plimsoll.cloud.azure.AzureVmss;
import io.plimsoll.cloud.clusterapi.ClusterApiAccount;
import io.plimsoll.cloud.clusterapi.ClusterApiGroup;
import io.plimsoll.cloud.gcp.GceMig;
import io.plimsoll.cloud.gcp.GcpAccount;
import io.plimsoll.cloud.gcp.GkeCluster;
import io.plimsoll.cloud.gcp.GkeNodePool;
import io.plimsoll.cloud.kwok.KwokSettings;
import io.plimsoll.cloud.openstack.settings.OpenstackAccount;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.decision.HeadroomStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.RolloutStatus;
import io.plimsoll.model.decision.ScheduleStatus;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.operation.Resize;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutStep;
import io.plimsoll.whatif.recommendations.Recommendation;
import io.plimsoll.whatif.recommendations.Savings;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;

/**
 * Gives each schema its published name, which generated clients use as a type name. A name never follows from the Java
 * class's, so renaming a class cannot change the API.
 */
final class SchemaNames {
    /** For the model, which cannot carry annotations, and for other types that have no {@code @Schema(name)}. */
    private static final Map<Class<?>, String> NAMES = Map.ofEntries(
            entry(AwsAccount.class, "AwsAccount"),
            entry(AwsAsg.class, "AwsAsg"),
            entry(EksCluster.class, "EksCluster"),
            entry(EksNodeGroup.class, "EksNodeGroup"),
            entry(AzureAccount.class, "AzureAccount"),
            entry(AzureVmss.class, "AzureVmss"),
            entry(ClusterApiAccount.class, "ClusterApiAccount"),
            entry(ClusterApiGroup.class, "ClusterApiGroup"),
            entry(GceMig.class, "GceMig"),
            entry(GcpAccount.class, "GcpAccount"),
            entry(GkeCluster.class, "GkeCluster"),
            entry(GkeNodePool.class, "GkeNodePool"),
            entry(KwokSettings.class, "KwokSettings"),
            entry(OpenstackAccount.class, "OpenstackAccount"),
            entry(OpenstackServers.class, "OpenstackServers"),
            entry(Backoff.class, "Backoff"),
            entry(Bounds.class, "Bounds"),
            entry(Condition.class, "Condition"),
            entry(Drift.class, "Drift"),
            entry(DriftCounts.class, "DriftCounts"),
            entry(RolloutCounts.class, "RolloutCounts"),
            entry(RolloutStatus.class, "RolloutStatus"),
            entry(RolloutStep.class, "RolloutStep"),
            entry(HeadroomStatus.class, "HeadroomStatus"),
            entry(InterruptionNotice.class, "InterruptionNotice"),
            entry(Mode.class, "Mode"),
            entry(NodePrice.class, "NodePrice"),
            entry(NodeTemplate.class, "NodeTemplate"),
            entry(NodeVerdict.class, "NodeVerdict"),
            entry(PendingPods.class, "PendingPods"),
            entry(Reason.class, "Reason"),
            entry(ReasonCode.class, "ReasonCode"),
            entry(Recommendation.class, "Recommendation"),
            entry(Remedy.class, "Remedy"),
            entry(Resize.class, "Resize"),
            entry(Savings.class, "Savings"),
            entry(ScheduleStatus.class, "ScheduleStatus"),
            entry(SliceStatus.class, "SliceStatus"),
            entry(Subject.class, "Subject"),
            entry(Taint.class, "Taint"),
            entry(Recommendation.Change.class, "RecommendedChange"),
            entry(Sizes.class, "NodeGroupSizes"),
            entry(StepRecord.class, "OperationStep"));

    private SchemaNames() {}

    static String of(JavaType type) {
        return type.hasRawClass(Page.class) ? of(type.containedType(0)) + "Page" : of(type.getRawClass());
    }

    /** A type that was given no name gets one that {@code OpenApiIT} refuses to publish. */
    static String of(Class<?> type) {
        Schema annotation = type.getAnnotation(Schema.class);
        return annotation != null && !annotation.name().isEmpty()
                ? annotation.name()
                : NAMES.getOrDefault(type, "Unnamed_" + type.getSimpleName());
    }
}
