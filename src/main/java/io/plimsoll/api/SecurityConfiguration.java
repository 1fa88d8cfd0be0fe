package io.plimsoll.api;

import io.plimsoll.access.AdminToken;
import io.plimsoll.access.Caller;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.oauth2.server.resource.web.authentication.BearerTokenAuthenticationFilter;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import tools.jackson.databind.json.JsonMapper;

/** Everything needs the bearer token, except health and the API's description. */
@Configuration(proxyBeanMethods = false)
final class SecurityConfiguration {
    private static final String[] OPEN = {
        "/actuator/health/**", "/v3/api-docs/**", "/v3/api-docs.yaml", "/swagger-ui.html", "/swagger-ui/**"
    };

    @Bean
    SecurityFilterChain bearerTokenOnly(HttpSecurity http, AdminToken token, JsonMapper json) {
        AuthenticationEntryPoint refusal = refusal(json);
        BearerTokenAuthenticationFilter bearer = new BearerTokenAuthenticationFilter(accepting(token));
        bearer.setAuthenticationEntryPoint(refusal);
        return http.addFilter(bearer)
                .authorizeHttpRequests(requests ->
                        requests.requestMatchers(OPEN).permitAll().anyRequest().authenticated())
                .exceptionHandling(failures -> failures.authenticationEntryPoint(refusal))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // No cookie is ever accepted, so a browser has nothing to send on another site's behalf.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    private static AuthenticationManager accepting(AdminToken token) {
        return presented -> {
            if (presented.getCredentials() instanceof String text && token.matches(text)) {
                return UsernamePasswordAuthenticationToken.authenticated(Caller.ADMIN, null, List.of());
            }
            throw new BadCredentialsException("Unknown token");
        };
    }

    private static AuthenticationEntryPoint refusal(JsonMapper json) {
        return (request, response, cause) -> {
            String detail = request.getHeader(HttpHeaders.AUTHORIZATION) == null
                    ? "Send a token in the header 'Authorization: Bearer <token>'."
                    : "The Authorization header does not hold a valid bearer token.";
            response.setStatus(HttpStatus.UNAUTHORIZED.value());
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            json.writeValue(
                    response.getOutputStream(),
                    Problem.of(HttpStatus.UNAUTHORIZED, detail, request.getRequestURI(), List.of()));
        };
    }
}
