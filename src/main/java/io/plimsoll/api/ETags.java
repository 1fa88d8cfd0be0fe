package io.plimsoll.api;

import io.plimsoll.registry.Precondition;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Sends versions as ETags, and reads them back for routes that take a {@link Precondition}. */
public final class ETags implements HandlerMethodArgumentResolver {
    ETags() {}

    /**
     * Sets the header behind Spring's back. Given a tag in a {@code ResponseEntity}, it would answer a conditional GET
     * with 304 although the status, which the tag does not cover, has changed.
     */
    public static void send(String version, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, '"' + version + '"');
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Precondition.class;
    }

    @Override
    public Precondition resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        String[] ifMatch = request.getHeaderValues(HttpHeaders.IF_MATCH);
        String[] ifNoneMatch = request.getHeaderValues(HttpHeaders.IF_NONE_MATCH);
        return new Precondition(
                ifMatch == null ? null : versions(ifMatch), ifNoneMatch == null ? Set.of() : versions(ifNoneMatch));
    }

    /** Lenient, since shells eat quotes and compressing proxies mark tags as weak. What is malformed matches nothing. */
    private static Set<String> versions(String[] headers) {
        return Arrays.stream(headers)
                .flatMap(header -> Arrays.stream(header.split(",")))
                .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
                .collect(Collectors.toSet());
    }
}
