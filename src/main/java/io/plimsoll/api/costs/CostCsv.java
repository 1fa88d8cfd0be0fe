package io.plimsoll.api.costs;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.stereotype.Component;

/** Writes a cost report's items as RFC 4180 CSV. Each row says what period it covers, and how far to trust it. */
@Component
final class CostCsv extends AbstractHttpMessageConverter<CostReport> {

    static final String TYPE = "text/csv";

    private static final String MONTH =
            "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";

    /**
     * A spreadsheet takes these for a formula, number, date or truth value, even in quotes. A whole number that it shows
     * unchanged, such as a cost centre, is left alone.
     */
    private static final Pattern REINTERPRETED = Pattern.compile(
            "(?is)\\s*[-=+@'\\t\\r].*|(?![1-9]\\d{0,10}\\z|0\\z)[\\d.][-\\d.,:/%e ]*|true|false|(\\d+[-./ ]?)?" + MONTH
                    + "[-./ ]?\\d[-\\d./]*|\\d+[-./ ]?" + MONTH);

    CostCsv() {
        super(StandardCharsets.UTF_8, MediaType.parseMediaType(TYPE));
    }

    /** Quotes users' text, and puts an apostrophe before any that a spreadsheet would not keep as text. */
    static String text(String value) {
        return "\"" + (REINTERPRETED.matcher(value).matches() ? "'" : "") + value.replace("\"", "\"\"") + "\"";
    }

    @Override
    protected boolean supports(Class<?> type) {
        return type == CostReport.class;
    }

    @Override
    protected boolean canRead(@Nullable MediaType mediaType) {
        return false;
    }

    @Override
    protected CostReport readInternal(Class<? extends CostReport> type, HttpInputMessage input) {
        throw new HttpMessageNotReadableException("A cost report is only written", input);
    }

    @Override
    protected void writeInternal(CostReport report, HttpOutputMessage output) throws IOException {
        output.getHeaders()
                .setContentDisposition(
                        ContentDisposition.attachment().filename("costs.csv").build());
        Writer csv = new OutputStreamWriter(output.getBody(), StandardCharsets.UTF_8);
        csv.write("key,cost,idle,currency,since,until,estimatedShare,prepaidShare,complete\r\n");
        for (CostReport.Item item : report.items()) {
            csv.write(String.join(
                            ",",
                            text(item.key()),
                            item.cost().toPlainString(),
                            item.idle().toPlainString(),
                            report.currency(),
                            report.since().toString(),
                            report.until().toString(),
                            report.estimatedShare().toPlainString(),
                            report.prepaidShare().toPlainString(),
                            Boolean.toString(report.complete()))
                    + "\r\n");
        }
        csv.flush();
    }
}
