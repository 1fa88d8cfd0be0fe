package io.plimsoll.api.simulations;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import java.time.Duration;

/** Everything that plans on a stored snapshot for a request shares one {@link Turns}, so that the engine keeps its CPU. */
@Configuration(proxyBeanMethods = false)
class TurnsConfiguration {

    @Bean
    Turns liveTurns() {
        return new Turns(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), Duration.ofSeconds(30));
    }
}
