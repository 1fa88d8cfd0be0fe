package io.plimsoll.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.model.cluster.Resources;
import java.util.List;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.http.converter.yaml.JacksonYamlHttpMessageConverter;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Installs the conventions. The model knows nothing of JSON, so its written form is set here. */
@Configuration(proxyBeanMethods = false)
final class WebConfiguration implements WebMvcConfigurer {
    @Bean
    static JsonMapperBuilderCustomizer responsesInJson() {
        return WebConfiguration::configure;
    }

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        YAMLMapper.Builder yaml = YAMLMapper.builder();
        configure(yaml);
        converters.withYamlConverter(new JacksonYamlHttpMessageConverter(yaml.build()));
    }

    @Override
    public void addInterceptors(InterceptorRegistry interceptors) {
        interceptors.addInterceptor(new QueryCheck()).addPathPatterns(Routes.V1 + "/**");
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new ETags());
    }

    private static void configure(MapperBuilder<?, ?> mapper) {
        mapper.changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL));
        mapper.enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN);
        mapper.addModule(new SimpleModule("plimsoll").addSerializer(Resources.class, new AsQuantities()));
    }

    private static final class AsQuantities extends ValueSerializer<Resources> {
        @Override
        public void serialize(Resources resources, JsonGenerator generator, SerializationContext context) {
            context.writeValue(generator, resources.quantities());
        }
    }
}
