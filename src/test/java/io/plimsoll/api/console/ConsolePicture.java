package io.plimsoll.api.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.Waiting;
import io.plimsoll.testing.jar.Client;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Makes docs/start/console.png from a running demo. No build runs it; docs/development/contributing.md says how to. */
@ExtendWith(SharedBrowser.class)
class ConsolePicture {
    @Test
    void showsTheShopDuringADrain(Browser browser) throws IOException {
        Client demo = new Client(
                URI.create(System.getProperty("demo.address", "http://127.0.0.1:8080")),
                Files.readString(Path.of(System.getProperty("demo.folder", "plimsoll-demo-data"), "admin-token"))
                        .strip());
        Waiting.eventually(() -> assertThat(demo.get("/api/v1/clusters/shop/nodes?verdict=DRAINING&nodeGroup=spot")
                        .ok()
                        .path("items"))
                .isNotEmpty());

        browser.open(demo, "/clusters/shop?node=general-3");
        browser.find(".operation");
        browser.shows(".node-detail", "Blocked");
        browser.has(0, ".loading");

        browser.resize(
                1280,
                ((Number) browser.run("return document.body.scrollHeight + outerHeight - innerHeight - 40"))
                        .intValue());

        browser.run("scrollTo(0, 0)");

        ImageIO.write(
                inFewColours(ImageIO.read(new ByteArrayInputStream(browser.picture()))),
                "png",
                Path.of("docs", "start", "console.png").toFile());
    }

    /** Reduces the picture to its 256 most common colours, which makes the file much smaller. */
    private static BufferedImage inFewColours(BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        int[] pixels = picture.getRGB(0, 0, width, height, null, 0, width);
        Map<Integer, Long> counts =
                IntStream.of(pixels).boxed().collect(Collectors.groupingBy(colour -> colour, Collectors.counting()));
        int[] palette = counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get).reversed())
                .limit(256)
                .mapToInt(colour -> colour)
                .toArray();
        BufferedImage small = new BufferedImage(
                width,
                height,
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE));
        small.setRGB(0, 0, width, height, pixels, 0, width);
        return small;
    }
}
