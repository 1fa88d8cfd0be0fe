package io.plimsoll.api.costs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostCsvTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=1+1",
                "+1",
                "-1",
                "@sum",
                "\t=1",
                " =1",
                "'quoted",
                "007",
                "1.10",
                "1e5",
                "2026-03-01",
                "3-4",
                "123456789012345678",
                "TRUE",
                "mar-1",
                "sept2",
                "1-dec"
            })
    void whatASpreadsheetWouldReinterpretGetsAnApostrophe(String name) {
        assertThat(CostCsv.text(name)).isEqualTo("\"'" + name + "\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payments",
                "kube-system",
                "__idle__",
                "4711",
                "0",
                "v1.10",
                "market-1",
                "3scale",
                "may",
                "a,b",
                ""
            })
    void otherTextIsOnlyQuoted(String name) {
        assertThat(CostCsv.text(name)).isEqualTo("\"" + name + "\"");
    }

    @Test
    void quotesAreDoubled() {
        assertThat(CostCsv.text("a\"b")).isEqualTo("\"a\"\"b\"");
    }
}
