package io.plimsoll.api;

import io.plimsoll.registry.spec.BadField;
import java.util.List;
import org.springframework.http.HttpStatus;

/** A refusal that is answered as an RFC 9457 problem. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final transient List<BadField> badFields;

    private ApiException(HttpStatus status, String detail, List<BadField> badFields) {
        super(detail);
        this.status = status;
        this.badFields = List.copyOf(badFields);
    }

    /** The field is the name of a parameter or header, or a path in the body. */
    public static ApiException badRequest(String field, String message) {
        return badRequest(List.of(new BadField(field, message)));
    }

    public static ApiException badRequest(List<BadField> badFields) {
        return new ApiException(HttpStatus.BAD_REQUEST, BadField.describe(badFields), badFields);
    }

    public static ApiException notFound(String detail) {
        return new ApiException(HttpStatus.NOT_FOUND, detail, List.of());
    }

    public static ApiException conflict(String detail) {
        return new ApiException(HttpStatus.CONFLICT, detail, List.of());
    }

    public static ApiException of(HttpStatus status, String detail) {
        return new ApiException(status, detail, List.of());
    }

    HttpStatus status() {
        return status;
    }

    public List<BadField> badFields() {
        return badFields;
    }
}
