package io.plimsoll.api.body;

import static java.util.Objects.requireNonNull;

import io.plimsoll.api.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives a route its {@link Body}. */
@Component
final class Bodies implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    private static final int MOST_BYTES = 1024 * 1024;

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Body.class;
    }

    @Override
    public Body<?> resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders)
            throws IOException {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        Syntax syntax = syntaxOf(request)
                .orElseThrow(() -> ApiException.of(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                        "Send the header 'Content-Type: application/json' or 'Content-Type: application/yaml'."
                                + " PATCH also takes application/merge-patch+json."));
        if (request.getContentLengthLong() > MOST_BYTES) {
            throw tooLarge("The body");
        }
        return new Body<>(
                syntax.parse(bytesOf(request.getInputStream(), "The body")),
                ResolvableType.forMethodParameter(parameter).getGeneric().toClass());
    }

    static byte[] bytesOf(InputStream content, String title) throws IOException {
        byte[] bytes = content.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw tooLarge(title);
        }
        return bytes;
    }

    private static Optional<Syntax> syntaxOf(HttpServletRequest request) {
        try {
            MediaType type = MediaType.parseMediaType(Objects.toString(request.getContentType(), ""));
            return switch (type.getType() + "/" + type.getSubtype()) {
                case "application/json" -> Optional.of(Syntax.JSON);
                // A patch that is PUT by mistake would wipe the fields that it leaves out.
                case "application/merge-patch+json" ->
                    Optional.of(Syntax.JSON).filter(json -> request.getMethod().equals("PATCH"));
                case "application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml" -> Optional.of(Syntax.YAML);
                default -> Optional.empty();
            };
        } catch (InvalidMediaTypeException missingOrMalformed) {
            return Optional.empty();
        }
    }

    private static ApiException tooLarge(String title) {
        return ApiException.of(HttpStatus.CONTENT_TOO_LARGE, title + " is larger than 1 MiB.");
    }
}
