package io.plimsoll.api;

import static java.util.Objects.requireNonNull;

import io.plimsoll.access.Caller;
import io.plimsoll.api.body.Body;
import io.plimsoll.api.security.RouteGuard;
import io.plimsoll.api.write.WriteRequest;
import io.plimsoll.registry.edit.Edits;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Supplies the parameters that routes take beside Spring's own: {@link Caller}, {@link Body} and {@link WriteRequest}. */
record RouteArguments(Edits edits) implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return List.of(Caller.class, Body.class, WriteRequest.class).contains(parameter.getParameterType());
    }

    @Override
    public @Nullable Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders)
            throws IOException {
        Caller caller = RouteGuard.caller().orElseThrow();
        if (parameter.getParameterType() == Caller.class) {
            return caller;
        }
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        HttpServletResponse response = requireNonNull(web.getNativeResponse(HttpServletResponse.class));
        Class<?> view =
                ResolvableType.forMethodParameter(parameter).getGeneric().toClass();

        if (parameter.getParameterType() == Body.class) {
            return parameter.isOptional() ? Body.readIfSent(request, view) : Body.read(request, view);
        }
        return new WriteRequest<>(edits, caller, request, response, view);
    }
}
