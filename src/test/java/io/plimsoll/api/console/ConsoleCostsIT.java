package io.plimsoll.api.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.CostFixture;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Mode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

/** Tests the console's Costs page on recorded costs. */
@ExtendWith(SharedBrowser.class)
class ConsoleCostsIT extends CostFixture {

    private final Browser browser;
    private final Instant minute = Instant.now().truncatedTo(ChronoUnit.MINUTES);

    ConsoleCostsIT(Browser browser) {
        this.browser = browser;
    }

    @Test
    void itShowsAPeriodByEachGroupingAndDownloadsWhatItShows() {
        accrue(cluster, minute.minusSeconds(1800), minute.minusSeconds(1200), HOURLY);
        accrue(cluster, minute.minusSeconds(1200), minute.minusSeconds(600), null);
        accrue(cluster, minute.minusSeconds(600), minute, HOURLY);
        browser.open(token("VIEWER", "test=" + name), "/");
        browser.press("Costs");
        browser.click("[name=period] [value='1h']");

        browser.shows(".stats", "Total ≈$12.00+", "Idle $4.00", "On blocked nodes $2.00", "Estimated $3.00");
        browser.has(2, ".bars canvas");
        browser.shows("figcaption", "By minute $0.60", "Running total $12.00");
        browser.click(".notice summary");
        browser.shows(".notice", name + " could not be read for 10 min");

        browser.click("tbody a");
        browser.shows("tbody", "shop 50.0% $6.00", "Idle: no pod requested it 33.3% $4.00", "mail 16.7% $2.00");
        browser.click("[name=groupBy] [value=label]");
        browser.shows("tbody", "sales 50.0%", "Without this label 16.7%");
        browser.type("[name=label]", "env" + Keys.ENTER);
        browser.shows("tbody", "prod 66.7% $8.00");
        browser.reload();
        browser.shows("tbody", "prod 66.7% $8.00");

        browser.run("""
                const create = URL.createObjectURL;
                URL.createObjectURL = blob => { window.saved = blob; return create(blob); };
                HTMLAnchorElement.prototype.click = function () { document.body.dataset.file = this.download; };""");
        browser.press("Download CSV");
        browser.find("body[data-file^=costs-label-env]");
        assertThat((String) browser.run("return window.saved.text()"))
                .contains("\"prod\",8.00,0.00,USD,", "\"__idle__\",4.00,4.00,");
        browser.reload();
    }

    @Test
    void historyShowsWhatAnActionChangedAndANodeWhatItCostWhileBlocked() {
        Action drain = JournalEntries.drain("web", "n0").withCostChange(new CostChange(new BigDecimal("-0.25"), true));
        UUID decision = UUID.randomUUID();
        Operation operation = Operation.planned(UUID.randomUUID(), decision, drain, minute);
        decide(
                new DecisionRecord(
                        decision, minute, Mode.ACTIVE, List.of(operation.action()), List.of(), List.of(), List.of()),
                operation.moveTo(Step.SUCCEEDED, minute, "It is gone."));
        report(JournalEntries.lastPass(minute, JournalEntries.verdict("n1", "web", Verdict.BLOCKED)));
        accrue(cluster, minute.minusSeconds(1200), minute, HOURLY);

        browser.open(api(), "/history/" + decision);
        browser.shows(".items", "≈$0.25 an hour less");
        browser.go("/clusters/" + name + "?node=n1");
        browser.shows(".node-detail", "It has cost $2.00 in the 20 min that it was blocked.");
    }

    @Test
    void markupStaysTextBothDatesCountAndARefusalIsShown() {
        Instant day = minute.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(50));
        accrue(
                cluster,
                day.plusSeconds(86_340),
                day.plusSeconds(86_400),
                inNamespaces(Map.of("<img src=x><b>bold</b>", 6.0)));
        String date = day.toString().substring(0, 10);
        browser.open(api(), "/costs?groupBy=namespace&cluster=" + name + "&period=dates&from=" + date + "&to=" + date);

        browser.shows("tbody", "<img src=x><b>bold</b> 100.0% $0.1000");
        browser.has(0, "main img, main b");

        browser.click("[name=period] [value='24h']");
        browser.shows("main", "No costs were recorded in this period", "was not observed");
        browser.go("/costs?groupBy=label&label=not%20a%20key");
        browser.shows("[role=alert]", "groupBy: A key is");
        browser.wasRefused(400);
    }
}
