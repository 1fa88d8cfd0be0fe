package io.plimsoll.boot;

import java.util.Currency;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
class CurrencyConfiguration {
    /** All prices, limits and savings are in it. Nothing is ever converted. */
    @Bean
    Currency currency(Environment environment) {
        return new StartupSettings(environment).currency();
    }
}
