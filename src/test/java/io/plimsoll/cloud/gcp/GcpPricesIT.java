package io.plimsoll.cloud.gcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.OfferingLabels;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.testing.cloud.FetchedQuotes;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcpPricesIT extends OnFakeGoogle {
    private static final PriceFeed FEED = new PriceFeed(REGION, PriceCatalog.WHOLE_REGION);

    private final FakeBilling billing = google.billing;
    private final FetchedQuotes quotes = new FetchedQuotes(cloud, google.account(), "USD");

    @BeforeEach
    void publishSkus() {
        compute.pageSize = 5;
        billing.family("E2 Instance", "0.02", "0.003");
        billing.family("Spot Preemptible E2 Instance", "0.007", "0.001");
        billing.family("N1 Predefined Instance", "0.03", "0.004");
        billing.family("Custom Instance", "0.033", "0.0044");
        billing.family("N2D AMD Instance", "0.027", "0.0036");
        billing.family("N2D AMD Custom Instance", "0.029", "0.0039");
        billing.sku("N2D AMD Custom Extended Ram running in EMEA", "GiBy.h", "0.008");
        billing.family("Compute optimized", "0.034", "0.0045");
        billing.family("C4A Arm Instance", "0.03", "0.0035");
        billing.family("A2 Instance", "0.03", "0.004");
        billing.family("A4 Instance", "0.03", "0.004");
        billing.sku("Nvidia Tesla T4 GPU running in EMEA", "h", "0.35");
        billing.sku("Nvidia Tesla A100 80GB GPU running in EMEA", "h", "3.93");
        billing.sku("SSD backed Local Storage in Belgium", "GiBy.mo", "0.073");
        billing.sku("C4A Instance Local SSD running in Belgium", "GiBy.mo", "0.146");
        billing.sku("Micro Instance with burstable CPU running in EMEA", "h", "0", "0.0086");
        type("e2-medium", "guestCpus: 2, memoryMb: 4096, isSharedCpu: true");
        type("f1-micro", "guestCpus: 1, memoryMb: 614, isSharedCpu: true");
        type("n1-standard-4", "guestCpus: 4, memoryMb: 15360");
        type("n2d-standard-2", "guestCpus: 2, memoryMb: 8192");
        type("c2-standard-4", "guestCpus: 4, memoryMb: 16384");
        type("c4a-standard-4-lssd", "guestCpus: 4, memoryMb: 16384, bundledLocalSsds: {partitionCount: 1}");
        type(
                "a2-ultragpu-1g",
                "guestCpus: 12, memoryMb: 174080, bundledLocalSsds: {partitionCount: 1}, accelerators: [{guestAcceleratorType: nvidia-a100-80gb, guestAcceleratorCount: 1}]");
        type(
                "a4-highgpu-8g",
                "guestCpus: 224, memoryMb: 4063232, accelerators: [{guestAcceleratorType: nvidia-b200, guestAcceleratorCount: 8}]");
    }

    @ParameterizedTest
    @CsvSource({
        "e2-standard-4, ON_DEMAND, 0.128",
        "e2-standard-4, SPOT, 0.044",
        "e2-medium, ON_DEMAND, 0.032",
        "f1-micro, ON_DEMAND, 0.0086",
        "n1-standard-4, ON_DEMAND, 0.18",
        "n1-standard-4, SPOT, none",
        "c2-standard-4, ON_DEMAND, 0.208",
        "c4a-standard-4-lssd, ON_DEMAND, 0.251",
        "a2-ultragpu-1g, ON_DEMAND, 5.0075",
        "a4-highgpu-8g, ON_DEMAND, none",
        "custom-2-4096, ON_DEMAND, 0.0836",
        "e2-custom-4-8192, SPOT, 0.036",
        "e2-custom-small-2048, ON_DEMAND, 0.016",
        "n2d-custom-2-20480-ext, ON_DEMAND, 0.1524"
    })
    void aMachineTypeCostsTheSumOfItsPartsAndHasNoPriceIfOneHasNone(String type, Market market, String price) {
        assertThat(quotes.priceOf(new Offering("", ZONE, type, market, false, Map.of())))
                .isEqualTo(price);
    }

    @Test
    void skusThatOnlyLookLikeAFamilysAreLeftOut() {
        Stream.of(
                        "N2D AMD Sole Tenancy Instance",
                        "Sole Tenancy Premium for N2D AMD Sole Tenancy Instance",
                        "Reserved N2D AMD Instance",
                        "DWS Defined Duration N2D AMD Instance",
                        "Commitment v1: N2D AMD")
                .forEach(name -> billing.family(name, "0.9", "0.9"));
        billing.sku("N2D AMD Instance Core running in Sydney", "h", "0.9")
                .putArray("serviceRegions")
                .add("australia-southeast1");
        billing.sku("N2D AMD Instance Core running in EMEA", "h", "0.9")
                .withArray("serviceRegions")
                .add("europe-west4");
        billing.sku("N2D AMD Instance Ram running in EMEA", "GiBy.mo", "2.6");
        billing.sku("N2D AMD Instance Ram running in EMEA", "GiBy.h").remove("pricingInfo");

        assertThat(quotes.priceOf(new Offering(REGION, "", "n2d-standard-2", Market.ON_DEMAND, false, Map.of())))
                .isEqualTo("0.0828");
    }

    @Test
    void aGroupPaysForTheGpusAndDisksThatItsTemplateAttachesAndNotTwiceForBuiltInOnes() {
        assertThat(priceOfGroup("attached", """
                machineType: n1-standard-4
                guestAccelerators: [{acceleratorType: nvidia-tesla-t4, acceleratorCount: 2}]
                disks: [{boot: true}, {type: SCRATCH}, {type: SCRATCH}]""")).isEqualTo("0.955");
        assertThat(priceOfGroup("built-in", """
                machineType: a2-ultragpu-1g
                guestAccelerators: [{acceleratorType: nvidia-a100-80gb, acceleratorCount: 1}]
                disks: [{boot: true}, {type: SCRATCH}]""")).isEqualTo("5.0075");
    }

    @Test
    void aNodeWithAttachedGpusIsPricedOnlyIfALabelNamesThem() {
        Map<String, String> labels =
                new HashMap<>(Map.of("node.kubernetes.io/instance-type", "n1-standard-4", Node.ZONE_LABEL, ZONE));
        SandboxCluster cluster = new SandboxCluster("prod", time);
        Resources gpu = GroupFixture.NODE.allocatable().with("nvidia.com/gpu", 1);
        cluster.nodes().add("bare", "gce://p/z/bare", new NodeTemplate(gpu, labels, List.of()), Duration.ZERO);
        labels.put("cloud.google.com/gke-accelerator", "nvidia-tesla-t4");
        cluster.nodes().add("named", "gce://p/z/named", new NodeTemplate(gpu, labels, List.of()), Duration.ZERO);

        assertThat(cluster.nodes().all())
                .map(node -> quotes.priceOf(OfferingLabels.of(node).orElseThrow()))
                .containsExactly("none", "0.53");
    }

    @Test
    void aThrottledPageIsAskedForAgain() {
        AtomicInteger asked = new AtomicInteger();
        google.on(
                request -> request.verb().equals("skus") && asked.incrementAndGet() % 3 == 0,
                request -> FakeGoogle.Reply.error(429, "rateLimitExceeded", "Quota exceeded."));

        assertThat(quotes.priceOf(new Offering(REGION, "", "f1-micro", Market.ON_DEMAND, false, Map.of())))
                .isEqualTo("0.0086");
    }

    @Test
    void aDisabledApiOrAPageThatIsCutShortFailsTheWholeFetch() {
        Runnable enable = google.on(
                "skus",
                FakeGoogle.Reply.error(
                        403,
                        "accessNotConfigured",
                        "Cloud Billing API has not been used in project 1 before or it is disabled."));
        assertThat(failureOf(() -> cloud.fetchPrices(FEED, "USD")).message()).contains("Cloud Billing API");
        enable.run();

        google.on(
                request -> "6".equals(request.query().get("pageToken")),
                request -> new FakeGoogle.Reply(200, "{\"skus\": [{\"description\": "));
        assertThat(failureOf(() -> cloud.fetchPrices(FEED, "USD")).message()).contains("could not be read");
    }

    private void type(String name, String fields) {
        compute.machineTypes.put(name, FakeCompute.yaml("{" + fields + "}"));
    }

    private String priceOfGroup(String name, String properties) {
        FakeMig mig = compute.mig(name, ZONE);
        compute.templates.put(name, FakeCompute.yaml(properties));
        mig.useTemplate(name);
        return quotes.priceOf(slice(mig).definition().offerings().get(0));
    }
}
