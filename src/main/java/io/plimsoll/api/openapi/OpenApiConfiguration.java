package io.plimsoll.api.openapi;

import io.plimsoll.access.Caller;
import io.plimsoll.api.Problem;
import io.plimsoll.api.body.Body;
import io.plimsoll.registry.Precondition;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Comparator;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The parts of the document that belong to no route. */
@Configuration(proxyBeanMethods = false)
final class OpenApiConfiguration {
    private static final String TOKEN = "token";

    static {
        // Conventions describes these; springdoc would take them for query parameters.
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Body.class, Precondition.class, Caller.class);
    }

    @Bean
    OpenAPI document() {
        return new OpenAPI()
                .info(new Info()
                        .title("Plimsoll")
                        .version("v1")
                        .description(
                                "Autoscales the nodes of many Kubernetes clusters. Bodies are JSON or YAML, and so are"
                                        + " responses, by the Accept header. Absent values are left out, never null."))
                .addServersItem(new Server().url("/"))
                .components(new Components()
                        .addSecuritySchemes(
                                TOKEN,
                                new SecurityScheme()
                                        .type(SecurityScheme.Type.HTTP)
                                        .scheme("bearer")))
                .addSecurityItem(new SecurityRequirement().addList(TOKEN));
    }

    @Bean
    OpenApiCustomizer sharedSchemas() {
        return document -> {
            ModelConverters.getInstance().readAll(Problem.class).forEach(document.getComponents()::addSchemas);
            // Tags are otherwise in the order in which the routes happen to be found.
            document.getTags().sort(Comparator.comparing(tag -> tag.getName()));
        };
    }
}
