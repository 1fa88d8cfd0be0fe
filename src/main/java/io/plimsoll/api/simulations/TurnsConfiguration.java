package io.plimsoll.api.simulations;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Everything that plans on a stored snapshot for a request shares one {@link Turns}, so that the engine keeps its CPU. */
@Configuration(proxyBeanMethods = false)
class TurnsConfiguration {

    @Bean
    Turns liveTurns(@Value("${plimsoll.simulations.max-concurrent:#{null}}") @Nullable Integer atOnce) {
        return new Turns(atOnce == null ? Math.max(1, Runtime.getRuntime().availableProcessors() / 2) : atOnce);
    }
}
