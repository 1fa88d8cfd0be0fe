package io.plimsoll.api;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Limits each caller's requests to this replica. Health is outside the API, and so is never refused. */
@Component
final class RateLimit implements HandlerInterceptor, WebMvcConfigurer {
    static final String REMAINING = "X-RateLimit-Remaining";

    /** One that is forgotten has been quiet the longest, and begins again with a full bucket. */
    private static final int MOST_CALLERS = 10_000;

    private final int perSecond;
    private final ConcurrentLruCache<String, Bucket> buckets;

    @Autowired
    RateLimit(
            @Value("${plimsoll.requests.per-second:200}") int perSecond,
            @Value("${plimsoll.requests.burst:2000}") int burst) {
        this(perSecond, burst, TimeMeter.SYSTEM_NANOTIME);
    }

    RateLimit(int perSecond, int burst, TimeMeter time) {
        if (perSecond < 1 || burst < 1) {
            throw new IllegalArgumentException("plimsoll.requests.per-second and .burst must be at least 1.");
        }
        this.perSecond = perSecond;
        this.buckets = new ConcurrentLruCache<>(
                MOST_CALLERS,
                caller -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(burst).refillGreedy(perSecond, Duration.ofSeconds(1)))
                        .withCustomTimePrecision(time)
                        .build());
    }

    /** Before all other checks, some of which read the database. */
    @Override
    public void addInterceptors(InterceptorRegistry interceptors) {
        interceptors.addInterceptor(this).addPathPatterns(Routes.V1 + "/**").order(Integer.MIN_VALUE);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Guard.caller().ifPresent(caller -> {
            ConsumptionProbe taken = buckets.get(caller.name()).tryConsumeAndReturnRemaining(1);
            response.setHeader(REMAINING, Long.toString(taken.getRemainingTokens()));
            if (!taken.isConsumed()) {
                throw ApiException.tooMany(
                        "Your token may send " + perSecond + " requests a second.",
                        Duration.ofNanos(taken.getNanosToWaitForRefill()));
            }
        });
        return true;
    }
}
