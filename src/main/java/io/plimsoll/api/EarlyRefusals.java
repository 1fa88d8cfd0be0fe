package io.plimsoll.api;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Refuses a request whose long body is still arriving. */
@Component
public final class EarlyRefusals {
    private static final Logger LOG = LoggerFactory.getLogger(EarlyRefusals.class);

    private final JsonMapper json;

    EarlyRefusals(JsonMapper json) {
        this.json = json;
    }

    /**
     * Sends the whole problem at once, for clients that listen while they upload. Then discards up to so many bytes for
     * the others, which would never see it if Tomcat reset the connection.
     */
    public void send(ApiException refusal, HttpServletRequest request, ServletResponse response, long mostBytes) {
        byte[] problem = json.writeValueAsBytes(Problem.of(
                refusal.status(), requireNonNull(refusal.getMessage()), request.getRequestURI(), refusal.badFields()));
        HttpServletResponse http = (HttpServletResponse) response;
        http.setStatus(refusal.status().value());
        refusal.headers().toSingleValueMap().forEach(http::setHeader);
        http.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        http.setContentLength(problem.length);
        try {
            http.getOutputStream().write(problem);
            http.flushBuffer();
            IOUtils.skip(request.getInputStream(), mostBytes);
        } catch (IOException gone) {
            LOG.debug("An upload broke off", gone);
        }
    }
}
