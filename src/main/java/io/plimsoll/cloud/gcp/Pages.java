package io.plimsoll.cloud.gcp;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Reads all the pages of a list, or throws. */
final class Pages {
    private Pages() {}

    /** The first page is asked for with the empty token. */
    static <P, T> List<T> all(
            Function<String, P> page, Function<P, String> nextToken, Function<P, Collection<T>> items) {
        List<T> all = new ArrayList<>();
        String token = "";
        do {
            P current = page.apply(token);
            all.addAll(items.apply(current));
            token = nextToken.apply(current);
        } while (!token.isEmpty());
        return all;
    }

    /** The request for a page. The SDK would send an empty token, if it were set. */
    static <B> B at(String token, B first, Function<String, B> withToken) {
        return token.isEmpty() ? first : withToken.apply(token);
    }
}
