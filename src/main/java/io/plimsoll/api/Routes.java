package io.plimsoll.api;

import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** What all routes have in common. */
public final class Routes {
    public static final String V1 = "/api/v1";

    private Routes() {}

    /** Answers a write with 200, or with 201 and the resource's path if it made the resource. */
    public static void saved(boolean created, String path, HttpServletResponse response) {
        if (created) {
            response.setStatus(HttpStatus.CREATED.value());
            response.setHeader(HttpHeaders.LOCATION, path);
        }
    }
}
